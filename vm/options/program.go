package options

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jvmscope/classfile"
	"jvmscope/loader/classpath"
)

const classPathKey = "java.class.path"

// settleProgram does what the java launcher does once it knows what to run.
func (p *parsing) settleProgram() error {
	p.Args = slices.Clone(p.rest)
	if err := p.settleMode(); err != nil {
		return err
	}
	classPath, _ := p.Property(classPathKey)
	if classPath == "" && (p.Mode == ClassMode || p.Mode == SourceMode) {
		classPath = "."
		p.SetProperty(classPathKey, classPath)
	}
	p.Options.ClassPath = filepath.SplitList(classPath)
	if p.Mode != NoProgram {
		p.SetProperty("sun.java.command", strings.Join(append([]string{p.Target}, p.Args...), " "))
	}
	p.SetProperty("sun.java.launcher", "SUN_STANDARD")
	return nil
}

func (p *parsing) settleMode() error {
	switch {
	case p.Target == "" && p.Mode != NoProgram:
		return errors.New("-jar, -m and --source must be followed by what to run")
	case p.Target == "", p.Mode == ModuleMode:
	case p.Mode == JarMode:
		p.SetProperty(classPathKey, p.Target)
	case p.Mode == SourceMode, p.namesFile(".java"):
		p.Mode, p.Target, p.Args = SourceMode, SourceLauncher, append([]string{p.Target}, p.Args...)
		p.addNumbered("jdk.module.addmods", "ALL-DEFAULT")
		p.VMArguments = append(p.VMArguments, "--add-modules=ALL-DEFAULT")
	case p.namesFile(".class"):
		p.Mode = ClassMode
		if err := p.settleClassFile(); err != nil {
			return fmt.Errorf("%s: %w", p.Target, err)
		}
	default:
		p.Mode = ClassMode
	}
	return nil
}

// namesFile tells Main.java, the file, from a class "java" in a package "Main".
func (p *parsing) namesFile(extension string) bool {
	if !strings.HasSuffix(p.Target, extension) {
		return false
	}
	info, err := os.Stat(p.actual(p.Target))
	return err == nil && !info.IsDir()
}

// settleClassFile turns out/p/Main.class into -cp out p.Main.
func (p *parsing) settleClassFile() error {
	if p.Confined {
		return errConfined
	}
	name, err := classNameIn(p.actual(p.Target))
	if err != nil {
		return err
	}
	path, err := filepath.Abs(p.actual(p.Target))
	if err != nil {
		return err
	}
	expected := filepath.FromSlash(name) + ".class"
	if !strings.HasSuffix(path, string(filepath.Separator)+expected) {
		return fmt.Errorf("it holds class %s, so the class loader will look for %s; move it there, or compile with javac -d",
			classfile.BinaryName(name), expected)
	}
	root := filepath.Join(p.Target, strings.Repeat("../", strings.Count(name, "/")+1))
	if others, _ := p.Property(classPathKey); others != "" {
		root = joinPath([]string{root, others})
	}
	p.SetProperty(classPathKey, root)
	p.Target = classfile.BinaryName(name)
	return nil
}

func classNameIn(path string) (string, error) {
	folder, err := classpath.Open(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	defer folder.Close()
	data, _, err := folder.Read(filepath.Base(path))
	if err != nil {
		return "", err
	}
	class, err := classfile.Parse(data)
	if err != nil {
		return "", fmt.Errorf("it is not a valid class file; compile it again: %w", err)
	}
	return classfile.ToText(class.Name), nil
}

func (p *parsing) setClassPath(path string) error {
	var expanded []string
	for _, element := range filepath.SplitList(path) {
		expanded = append(expanded, p.expandWildcard(element)...)
	}
	p.SetProperty(classPathKey, joinPath(expanded))
	return nil
}

// expandWildcard turns lib/* into the jars in lib. With none there, java leaves it as it is.
func (p *parsing) expandWildcard(element string) []string {
	dir, base := filepath.Split(element)
	if base != "*" || p.Confined && !filepath.IsLocal(element) {
		return []string{element}
	}
	var jars []string
	entries, _ := os.ReadDir(p.actual(dir + ".")) // a missing folder has no jars
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension == ".jar" || extension == ".JAR" {
			jars = append(jars, dir+entry.Name())
		}
	}
	if jars == nil {
		return []string{element}
	}
	return jars
}

func joinPath(elements []string) string {
	return strings.Join(elements, string(filepath.ListSeparator))
}
