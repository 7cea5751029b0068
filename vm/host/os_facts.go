package host

import (
	"cmp"
	"os"
	"os/user"
	"runtime"
	"slices"
	"strings"
)

func (o *OS) facts() *Facts {
	f := &Facts{
		WorkDir: o.dir, User: "?", Home: "?", TempDir: os.TempDir(),
		OSVersion: osVersion(), TimeZone: o.timeZone(), PID: int64(os.Getpid()),
	}
	if current, err := user.Current(); err == nil {
		f.User, f.Home = current.Username, current.HomeDir
	}
	f.OSName, f.Arch = platformNames()
	if runtime.GOOS == "linux" {
		f.TempDir = "/tmp" // java ignores TMPDIR there
	}
	f.Language, f.Country, _ = parseLocale(o.locale("LC_MESSAGES"))
	_, _, f.Encoding = parseLocale(o.locale("LC_CTYPE"))
	if file, ok := o.stdin.source.(*os.File); ok {
		f.Terminal[Stdin] = isTerminal(file)
	}
	for fd, output := range o.outputs {
		if file, ok := output.(*os.File); ok {
			f.Terminal[fd] = isTerminal(file)
		}
	}
	return f
}

func platformNames() (name, arch string) {
	name = map[string]string{"linux": "Linux", "darwin": "Mac OS X", "windows": "Windows"}[runtime.GOOS]
	arch = map[string]string{"arm64": "aarch64", "386": "x86"}[runtime.GOARCH]
	if runtime.GOOS == "darwin" && runtime.GOARCH == "amd64" {
		arch = "x86_64"
	}
	return cmp.Or(name, runtime.GOOS), cmp.Or(arch, runtime.GOARCH)
}

func (o *OS) getenv(name string) string {
	for _, variable := range slices.Backward(o.env) {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return ""
}

func (o *OS) locale(category string) string {
	fallback := "C"
	if runtime.GOOS != "linux" {
		fallback = "en_US.UTF-8" // their desktops set no variables
	}
	return cmp.Or(o.getenv("LC_ALL"), o.getenv(category), o.getenv("LANG"), fallback)
}

// parseLocale splits a POSIX locale, language_COUNTRY.encoding@variant.
func parseLocale(locale string) (language, country, encoding string) {
	locale, _, _ = strings.Cut(locale, "@")
	locale, encoding, _ = strings.Cut(locale, ".")
	if strings.EqualFold(encoding, "utf8") || strings.EqualFold(encoding, "utf-8") {
		encoding = "UTF-8"
	}
	if locale == "C" || locale == "POSIX" {
		if encoding == "" {
			return "en", "US", "ANSI_X3.4-1968"
		}
		return "en", "", encoding
	}
	language, country, _ = strings.Cut(locale, "_")
	return language, country, cmp.Or(encoding, "ISO-8859-1")
}

func (o *OS) timeZone() string {
	zone := strings.TrimPrefix(o.getenv("TZ"), ":")
	if zone == "" {
		named, _ := os.ReadFile("/etc/timezone") // only Debian's family has it
		zone = strings.TrimSpace(string(named))
	}
	if zone == "" {
		link, _ := os.Readlink("/etc/localtime")
		_, zone, _ = strings.Cut(link, "zoneinfo/")
	}
	return cmp.Or(strings.TrimPrefix(zone, "posix/"), "GMT")
}
