package caption

import (
	"strconv"
	"strings"

	"jvmscope/classfile"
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
	return event.Innermost(simple)
}

// Brief drops the enclosing classes from a value such as Outer$Cart#7 or Outer$Cart.class.
func Brief(value string) string {
	if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
		return value
	}
	if end := strings.LastIndexAny(value, "#."); end > 0 && strings.Contains(value[:end], "$") {
		return Innermost(value[:end]) + value[end:]
	}
	return value
}

// Parameters spells a method's parameter types briefly: int, String.
func Parameters(descriptor string) string {
	var types []string
	for parameter := range classfile.Parameters(descriptor) {
		types = append(types, Innermost(classfile.JavaType(parameter)))
	}
	return strings.Join(types, ", ")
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
