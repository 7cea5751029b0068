package classfile

import "math/bits"

// introduced returns the flags if the version gives them a meaning.
func introduced(flags Flags, in, major uint16) Flags {
	if major >= in {
		return flags
	}
	return 0
}

func oneVisibility(f Flags) bool { return bits.OnesCount16(uint16(f&visibilityFlags)) <= 1 }

// legalClassFlags implements the rules of JVMS §4.1.
func legalClassFlags(f Flags, major uint16) bool {
	if f.Has(AccAbstract) && f.Has(AccFinal) {
		return false
	}
	if f.Has(AccInterface) {
		return f.Has(AccAbstract) && !f.Has(introduced(AccSuper|AccEnum, Java5, major))
	}
	return !f.Has(introduced(AccAnnotation, Java5, major))
}

// legalFieldFlags implements the rules of JVMS §4.5.
func legalFieldFlags(f Flags, c *Class) bool {
	if c.IsInterface() {
		const constant = AccPublic | AccStatic | AccFinal
		forbidden := AccPrivate | AccProtected | AccVolatile | AccTransient | introduced(AccEnum, Java5, c.Major)
		return f&constant == constant && !f.Has(forbidden)
	}
	return oneVisibility(f) && f&(AccFinal|AccVolatile) != AccFinal|AccVolatile
}

// legalMethodFlags implements the rules of JVMS §4.6.
func legalMethodFlags(f Flags, name string, c *Class) bool {
	strict := AccStrict &^ introduced(AccStrict, Java17, c.Major) // meaningless since Java 17
	switch {
	case c.IsInterface() && c.Major >= Java8:
		return f.Has(AccPublic) != f.Has(AccPrivate) && !f.Has(AccProtected|AccFinal|AccSynchronized|AccNative) &&
			(!f.Has(AccAbstract) || !f.Has(AccPrivate|AccStatic|strict))
	case c.IsInterface():
		forbidden := AccStatic | AccFinal | AccNative | introduced(AccPrivate|AccProtected|AccSynchronized|strict, Java5, c.Major)
		return f.Has(AccPublic) && f.Has(AccAbstract) && !f.Has(forbidden)
	case !oneVisibility(f):
		return false
	case name == Constructor:
		return !f.Has(AccStatic | AccFinal | AccSynchronized | AccNative | AccAbstract | introduced(AccBridge, Java5, c.Major))
	case f.Has(AccAbstract):
		return !f.Has(AccPrivate | AccStatic | AccFinal | AccNative | introduced(AccSynchronized|strict, Java5, c.Major))
	}
	return true
}
