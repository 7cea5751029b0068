package classtest

import (
	"archive/zip"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jvmscope/loader/jdk/jdktest"
	"jvmscope/loader/jimage"
)

// Files holds class files by internal name.
type Files map[string][]byte

// JDK returns the classes of the installed JDK, valid until the test ends.
// Module descriptors are named as in "java.base/module-info".
func JDK(tb testing.TB) Files {
	tb.Helper()
	image, err := jimage.Open(jdktest.Find(tb).Image())
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, image.Close()) })
	files := Files{}
	for entry := range image.Entries() {
		name, isClass := strings.CutSuffix(entry.Path, ".class")
		if name == "module-info" {
			name = entry.Module + "/" + name
		}
		if isClass {
			files[name] = entry.Data
		}
	}
	return files
}

// JarPath returns where Debian installs a jar such as "junit4".
func JarPath(name string) string { return filepath.Join("/usr/share/java", name+".jar") }

// Jar returns the classes of the jar that JarPath names.
func Jar(tb testing.TB, name string) Files {
	tb.Helper()
	jar, err := zip.OpenReader(JarPath(name))
	require.NoError(tb, err)
	defer jar.Close()
	return Read(tb, jar)
}

// Read returns the classes under a class path root.
func Read(tb testing.TB, root fs.FS) Files {
	tb.Helper()
	files := Files{}
	require.NoError(tb, fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if name, isClass := strings.CutSuffix(path, ".class"); isClass && err == nil {
			files[name], err = fs.ReadFile(root, path)
		}
		return err
	}))
	return files
}
