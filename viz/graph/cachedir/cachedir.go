// Package cachedir keeps go-graphviz's compiled code in the user's own cache folder.
//
// That library's init caches under the temporary folder, and panics before main if another user
// got there first, as on a shared lab machine. Go initializes, among the packages whose imports are
// ready, the one with the first import path. This one imports only os, so it is ready before the
// library, which waits for much more. It redirects the temporary folder until Restore.
package cachedir

import "os"

// The variables that os.TempDir reads on Unix and on Windows, as they were.
var original = redirect("TMPDIR", "TMP")

type variable struct {
	name, value string
	set         bool
}

func redirect(names ...string) []variable {
	folder := writableCache()
	var saved []variable
	for _, name := range names {
		value, set := os.LookupEnv(name)
		saved = append(saved, variable{name, value, set})
		_ = os.Setenv(name, folder) // fails only for a malformed name
	}
	return saved
}

// writableCache falls back on a path in which no folder can be made, so that the library does
// without a cache.
func writableCache() string {
	base, err := os.UserCacheDir()
	if err != nil {
		return os.DevNull
	}
	folder := base + string(os.PathSeparator) + "jvmscope"
	if os.MkdirAll(folder, 0o700) != nil {
		return os.DevNull
	}
	probe, err := os.MkdirTemp(folder, "probe")
	if err != nil || os.Remove(probe) != nil {
		return os.DevNull
	}
	return folder
}

// Restore puts the temporary folder back. Call it from the init of a package that imports go-graphviz.
func Restore() {
	for _, v := range original {
		if v.set {
			_ = os.Setenv(v.name, v.value)
		} else {
			_ = os.Unsetenv(v.name)
		}
	}
}
