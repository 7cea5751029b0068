package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jvmscope/app/javac"
	"jvmscope/lessons"
)

// MaxSourceSize limits one Java file. The JDK's largest is under 2 MB.
const MaxSourceSize = 16 << 20

// ReadSource returns the text of a Java file.
func ReadSource(file string) (string, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return "", cannotOpen(file, err)
	case !info.Mode().IsRegular() || info.Size() > MaxSourceSize:
		return "", fmt.Errorf("%s is not an ordinary file of at most %d MB, the limit for a source", file, MaxSourceSize>>20)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return "", cannotOpen(file, err)
	}
	text, err := lessons.Text(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	return text, nil
}

// packageDir is the folder that a source's package declaration stands for, or "".
func packageDir(source string) string {
	declaration := regexp.MustCompile(`\A(?:\s|//.*\n|/\*(?s:[^*]|\*+[^*/])*\*+/)*package\s+([^;\s]+)\s*;`)
	if match := declaration.FindStringSubmatch(source); match != nil {
		return strings.ReplaceAll(match[1], ".", "/")
	}
	return ""
}

// compileFile compiles a source, and the sources around it that it uses.
func (p *Program) compileFile(ctx context.Context, file string, classPath []string, chosen string) (classes, main string, err error) {
	text, err := ReadSource(file)
	if err != nil {
		return "", "", err
	}
	root, name := filepath.Dir(file), filepath.Base(file)
	absolute, err := filepath.Abs(file)
	if err != nil {
		return "", "", err
	}
	if dir := packageDir(text); dir != "" && strings.HasSuffix(filepath.ToSlash(absolute), "/"+dir+"/"+name) {
		root, name = filepath.Join(root, strings.Repeat("../", strings.Count(dir, "/")+1)), dir+"/"+name
	}
	around := &neighbours{root: root, words: map[string]bool{}, found: lessons.Files{}}
	around.gather(name, text)
	classes, err = p.compile(ctx, root, javac.Request{Sources: lessons.Files{name: []byte(text)}, SourcePath: around.found, ClassPath: classPath})
	if err != nil {
		return "", "", errors.Join(err, around.unreadable)
	}
	candidates := slices.DeleteFunc(mains(classesIn(classes)), func(c class) bool { return c.sourceFile != path.Base(name) })
	if i := slices.IndexFunc(candidates, func(c class) bool { return path.Base(filepath.ToSlash(c.path)) == stem(name)+".class" }); i >= 0 && chosen == "" {
		chosen = candidates[i].name
	}
	found, err := chooseMain(filepath.Base(file), candidates, chosen)
	return classes, found.name, err
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), ".java") }

func (p *Program) compileFolder(ctx context.Context, dir string, files, jars []string) (string, error) {
	sources := lessons.Files{}
	for _, file := range files {
		if filepath.Base(file) == "module-info.java" {
			continue // the classes go on the class path
		}
		text, err := ReadSource(file)
		if err != nil {
			return "", err
		}
		name, err := filepath.Rel(dir, file)
		if err != nil {
			return "", err
		}
		sources[filepath.ToSlash(name)] = []byte(text)
	}
	return p.compile(ctx, dir, javac.Request{Sources: sources, ClassPath: jars})
}

// compile keeps the text that it compiled, so that the views show that even if the files change.
func (p *Program) compile(ctx context.Context, root string, r javac.Request) (string, error) {
	for _, files := range []lessons.Files{r.Sources, r.SourcePath} {
		for _, name := range files.Names() {
			p.Files = append(p.Files, filepath.Join(root, filepath.FromSlash(name)))
		}
	}
	libraries, err := p.choice.librariesFrom(root)
	if err != nil {
		return "", err
	}
	r.ClassPath = slices.Concat(r.ClassPath, libraries)
	classes, err := javac.New(p.JDK).Compile(ctx, r)
	if failure, ok := errors.AsType[*javac.Error](err); ok {
		for i, d := range failure.Diagnostics {
			if d.File != "" {
				failure.Diagnostics[i].File = filepath.Join(root, filepath.FromSlash(d.File))
			}
		}
	}
	p.compiledTo = classes
	p.Sources.root, p.Sources.compiled = root, map[string]string{}
	for _, files := range []lessons.Files{r.SourcePath, r.Sources} {
		for name, text := range files {
			p.Sources.compiled[path.Join(packageDir(string(text)), path.Base(name))] = string(text)
		}
	}
	return classes, err
}

// neighbours collects the sources that one source might use: those whose folders and names are all
// words in it, and so on from them. That is a few too many, but spares a search of the whole root.
type neighbours struct {
	root       string
	words      map[string]bool
	found      lessons.Files
	unreadable error
}

func (n *neighbours) gather(name, text string) {
	n.add(name, text)
	for count := 0; count != len(n.found); {
		count = len(n.found)
		n.search(".", 0)
	}
	delete(n.found, name)
}

func (n *neighbours) add(name, text string) {
	n.found[name] = []byte(text)
	outsideName := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$' }
	for word := range strings.FieldsFuncSeq(text, outsideName) {
		n.words[word] = true
	}
}

// maxPackageDepth ends a search that a symbolic link leads in a circle.
const maxPackageDepth = 16

func (n *neighbours) search(dir string, depth int) {
	entries, _ := os.ReadDir(filepath.Join(n.root, dir)) // javac will say what is missing
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if _, known := n.found[name]; known || !n.words[stem(name)] {
			continue
		}
		if path.Ext(name) != ".java" {
			if depth < maxPackageDepth {
				n.search(name, depth+1)
			}
		} else if text, err := ReadSource(filepath.Join(n.root, name)); err == nil {
			n.add(name, text)
		} else {
			n.unreadable = err
		}
	}
}
