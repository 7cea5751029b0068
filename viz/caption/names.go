package caption

import (
	"strconv"
	"strings"

	"jvmscope/vm/event"
)

// Simple drops the package from a class name.
func Simple(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

// Innermost drops the package and the enclosing classes, unless that would leave only the number
// of an anonymous class.
func Innermost(class string) string {
	simple := Simple(class)
	if strings.Contains(simple, "$$Lambda") {
		return "Lambda"
	}
	inner := simple[strings.LastIndexByte(simple, '$')+1:]
	if inner == "" || '0' <= inner[0] && inner[0] <= '9' {
		return simple
	}
	return inner
}

// Method names a site's method: Cart.add.
func Method(site event.Site) string { return Simple(site.Class) + "." + site.Method }

// Place names a site as exactly as its class file allows: Cart.java:7, or else Cart.add@12.
func Place(site event.Site) string {
	if site.File == "" || site.Line <= 0 {
		return Method(site) + "@" + strconv.Itoa(site.PC)
	}
	return site.File + ":" + strconv.Itoa(site.Line)
}
