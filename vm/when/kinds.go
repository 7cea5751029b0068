package when

import (
	"fmt"
	"slices"
	"strings"

	"jvmscope/vm/event"
	"jvmscope/vm/when/spelling"
)

// ParseKinds reads a list of event kinds and their groups, such as "class,frame.push".
func ParseKinds(list string) (event.Set, error) {
	var set event.Set
	for name := range strings.SplitSeq(list, ",") {
		named, err := kindsNamed(strings.TrimSpace(name))
		if err != nil {
			return 0, err
		}
		set |= named
	}
	return set, nil
}

func kindsNamed(name string) (event.Set, error) {
	var set event.Set
	var groups, kinds []string
	for _, k := range event.All.Kinds() {
		group, _, _ := strings.Cut(k.String(), ".")
		if name == k.String() || name == group {
			set |= event.SetOf(k)
		}
		groups, kinds = append(groups, group), append(kinds, k.String())
	}
	if set != 0 {
		return set, nil
	}
	known := slices.Compact(groups)
	if group, _, _ := strings.Cut(name, "."); slices.Contains(known, group) {
		known = slices.DeleteFunc(kinds, func(k string) bool { return !strings.HasPrefix(k, group) })
	} else if _, near := spelling.NearestName(name, kinds); near {
		known = append(known, kinds...)
	}
	return 0, fmt.Errorf("%q is not a kind of event; %s", name, spelling.Hint(name, known))
}
