package caption

import (
	"strings"

	"jvmscope/assets"
)

// reasonForms are the compiler's reasons that have names or numbers in them, longest first. Each * is
// one; a ~ is a reason in turn.
var reasonForms = [...]string{
	"~, but ~",
	"~, and too small to need a profile",
	"~, while the optimizing compiler is busy",
	"it is held by a *, which ~",
	"it is ~",
	"is ~",
	"stored in the static field * at *",
	"stored in the field * of an object from elsewhere at *",
	"stored in an array from elsewhere at *",
	"known to the collector at *",
	"passed to * at *",
	"returned at *",
	"thrown at *",
	"the profile has seen *",
	"* has its own *",
	"* needs the object itself",
	"* calls and * back edges",
	"* back edges",
	"* calls",
}

// Reason puts one of the compiler's reasons, which are worded as HotSpot's logs are, into plain words.
// One that the catalogue does not know stays as it is.
func Reason(words *assets.Catalogue, reason string) string {
	if said, isKnown := explain(words, reason); isKnown {
		return said
	}
	return reason
}

func explain(words *assets.Catalogue, reason string) (said string, isKnown bool) {
	const prefix = "jit.reason."
	if words.Has(prefix + reason) {
		return words.Say(prefix + reason), true
	}
	for _, form := range reasonForms {
		if gaps, matches := matchReason(words, form, reason); matches {
			return words.Say(prefix+form, gaps...), true
		}
	}
	return "", false
}

// matchReason returns the gaps a and b of a form.
func matchReason(words *assets.Catalogue, form, reason string) (gaps []string, matches bool) {
	for _, name := range []string{"a", "b"} {
		i := strings.IndexAny(form, "*~")
		if i < 0 {
			break
		}
		if reason, matches = strings.CutPrefix(reason, form[:i]); !matches {
			return nil, false
		}
		isReason, value := form[i] == '~', reason
		form, reason = form[i+1:], ""
		if next := form[:strings.IndexAny(form+"*", "*~")]; next != "" {
			end := strings.Index(value, next)
			if end < 0 {
				return nil, false
			}
			value, reason = value[:end], value[end:]
		}
		if isReason {
			if value, matches = explain(words, value); !matches {
				return nil, false
			}
		} else {
			value = withoutOuter(value)
		}
		gaps = append(gaps, name, value)
	}
	return gaps, form == reason
}

// withoutOuter drops the enclosing classes from Outer$Tax or Outer$Tax.on.
func withoutOuter(name string) string {
	if strings.Contains(name, ".") {
		return Brief(name)
	}
	return Innermost(name)
}
