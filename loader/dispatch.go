package loader

import (
	"fmt"
	"slices"
	"strings"

	"jvmscope/classfile"
)

func (m *Method) isSelectable() bool {
	return !m.Flags.Has(classfile.AccStatic|classfile.AccPrivate) && m.Name[0] != '<'
}

// canOverride is the relation of JVMS §5.4.5. Its transitive part is the vtable's doing, as a slot
// holds the latest method that overrode the original.
func (m *Method) canOverride(inherited *Method) bool {
	return m.Name == inherited.Name && m.Descriptor == inherited.Descriptor &&
		(inherited.Flags.Has(classfile.AccPublic|classfile.AccProtected) || m.Class.InSamePackage(inherited.Class))
}

// buildVTable copies the superclass's vtable, puts in the overriding methods and appends the rest.
func (c *Class) buildVTable() error {
	var inherited []*Method
	if c.Super != nil {
		inherited, c.Finalizable = c.Super.VTable, c.Super.Finalizable
	}
	if !c.IsInterface() {
		c.VTable = append(make([]*Method, 0, len(inherited)+len(c.Methods)/2), inherited...)
	}
	for i := range c.Methods {
		m := &c.Methods[i]
		if !m.isSelectable() {
			continue
		}
		for slot, old := range inherited {
			if !m.canOverride(old) {
				continue
			}
			if old.Flags.Has(classfile.AccFinal) {
				return Throw(IncompatibleClassChangeError, fmt.Sprintf("class %s overrides final method %s.%s%s",
					c.BinaryName(), old.Class.BinaryName(), m.Name, m.Descriptor))
			}
			if !c.IsInterface() {
				c.VTable[slot], m.Slot = m, slot
			}
		}
		switch {
		case c.IsInterface():
			m.Slot = i
		case m.Slot == NoSlot:
			m.Slot = len(c.VTable)
			c.VTable = append(c.VTable, m)
		}
		if m.Name == "finalize" && m.Descriptor == "()V" && !c.IsInterface() {
			isEmpty := m.Code != nil && len(m.Code.Bytecode) == 1
			c.Finalizable = !isEmpty
		}
	}
	return nil
}

// Select finds the method that runs when resolved is invoked on an instance of the class
// (JVMS §5.4.6). The VM keeps the answers for interface methods in the class's itable.
func (c *Class) Select(resolved *Method) (*Method, error) {
	selected := resolved
	switch {
	case resolved.Class.IsInterface() && !c.IsSubtypeOf(resolved.Class):
		return nil, NotImplementing(c, resolved.Class)
	case resolved.Slot == NoSlot:
	case !resolved.Class.IsInterface():
		selected = c.VTable[resolved.Slot]
	default:
		var err error
		if selected, err = c.selectForInterface(resolved); err != nil {
			return nil, err
		}
	}
	if selected == nil || selected.Flags.Has(classfile.AccAbstract) {
		return nil, unimplemented(c, resolved, selected)
	}
	return selected, nil
}

func (c *Class) selectForInterface(resolved *Method) (*Method, error) {
	for class := range c.Lineage() {
		if m := class.Method(resolved.Name, resolved.Descriptor); m != nil && m.isSelectable() {
			if !m.Flags.Has(classfile.AccPublic) {
				return nil, Throw(IllegalAccessError, "'"+spellMethod(c, m.Name, m.Descriptor)+"'")
			}
			return m, nil
		}
	}
	return c.defaultMethod(resolved.Name, resolved.Descriptor)
}

// defaultMethod is the one maximally specific superinterface method that has code, or nil.
func (c *Class) defaultMethod(name, descriptor string) (*Method, error) {
	candidates := slices.DeleteFunc(c.maximallySpecific(name, descriptor),
		func(m *Method) bool { return m.Flags.Has(classfile.AccAbstract) })
	switch len(candidates) {
	case 0:
		return nil, nil //nolint:nilnil // finding none is not yet an error
	case 1:
		return candidates[0], nil
	}
	var names []string
	for _, m := range candidates {
		names = append(names, m.Class.Name+"."+m.Name)
	}
	return nil, Throw(IncompatibleClassChangeError, "Conflicting default methods: "+strings.Join(names, " "))
}

// maximallySpecific lists the superinterface methods that no subinterface redeclares (JVMS §5.4.3.3).
func (c *Class) maximallySpecific(name, descriptor string) []*Method {
	var found []*Method
	for _, super := range c.AllInterfaces {
		if m := super.Method(name, descriptor); m != nil && m.isSelectable() {
			found = slices.DeleteFunc(found, func(earlier *Method) bool { return super.IsSubtypeOf(earlier.Class) })
			found = append(found, m)
		}
	}
	return found
}

// SelectSpecial finds the method that invokespecial runs from the class current (JVMS §6.5).
func SelectSpecial(current, named *Class, resolved *Method) (*Method, error) {
	if resolved.Name == classfile.Constructor {
		if resolved.Class != named {
			return nil, Throw(NoSuchMethodError, fmt.Sprintf("%s: method '%s' not found",
				named.BinaryName(), classfile.JavaMethod(resolved.Name, resolved.Descriptor)))
		}
		return resolved, nil
	}
	selected := resolved
	if current != nil && !named.IsInterface() && current != named && current.IsSubtypeOf(named) {
		named = current.Super
		selected = named.LookUpMethod(resolved.Name, resolved.Descriptor)
	}
	if selected.Class.IsInterface() && selected.Class != named {
		if _, err := named.defaultMethod(resolved.Name, resolved.Descriptor); err != nil {
			return nil, err
		}
	}
	if selected.Flags.Has(classfile.AccAbstract) {
		return nil, Throw(AbstractMethodError, "'"+spellMethod(named, selected.Name, selected.Descriptor)+"'")
	}
	return selected, nil
}

// NotImplementing is the error for a receiver that lacks the interface that it is called through.
func NotImplementing(receiver, wanted *Class) *Exception {
	return Throw(IncompatibleClassChangeError, fmt.Sprintf("Class %s does not implement the requested interface %s",
		receiver.BinaryName(), wanted.BinaryName()))
}

func unimplemented(receiver *Class, resolved, selected *Method) *Exception {
	const shown = classfile.AccAbstract | classfile.AccPrivate
	message := fmt.Sprintf("Receiver class %s does not define or inherit an implementation of the resolved method '%s%s' of %s %s.",
		receiver.BinaryName(), modifiers(resolved.Flags, shown), classfile.JavaMethod(resolved.Name, resolved.Descriptor),
		resolved.Class.sort(), resolved.Class.BinaryName())
	if selected != nil && selected != resolved {
		message += fmt.Sprintf(" Selected method is '%s%s'.", modifiers(selected.Flags, shown), selected)
	}
	return Throw(AbstractMethodError, message)
}
