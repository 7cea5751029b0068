package event

import "strings"

// Innermost drops the enclosing classes from a name without a package, unless that would leave
// only the number of an anonymous class.
func Innermost(simple string) string {
	inner := simple[strings.LastIndexByte(simple, '$')+1:]
	if inner == "" || '0' <= inner[0] && inner[0] <= '9' {
		return simple
	}
	return inner
}
