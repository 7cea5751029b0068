package loader

import (
	"strings"

	"jvmscope/classfile"
)

// Peeking is for the compiler, which must not load or resolve anything: that would change what
// the program does and when. It sees an entry that is resolved already or, in the JDK's own
// classes, one whose resolution would succeed at once and is of no interest to anyone.

// PeekClass returns the class of a Class entry, or nil if that is not known yet.
func (r *Registry) PeekClass(from *Class, index int) *Class {
	if id := r.resolved(from, index); id != 0 || !from.JDK {
		return r.classes[id]
	}
	if index == from.File.ThisIndex {
		return from
	}
	return r.peekName(from.Loader, from.File.Pool.ClassName(index))
}

func (r *Registry) peekName(loader ID, name string) *Class {
	descriptor, isArray := strings.CutPrefix(name, "[")
	if !isArray {
		return r.Find(loader, name)
	}
	if kind := classfile.KindOf(descriptor); kind != classfile.Reference {
		return r.ArrayOf(r.Primitive(kind))
	}
	if component := r.peekName(loader, classfile.ClassNameOf(descriptor)); component != nil {
		return r.ArrayOf(component)
	}
	return nil
}

// PeekField returns the field that an instruction uses, or nil if that is not known yet.
func (r *Registry) PeekField(user *Method, index int, op classfile.Opcode) *Field {
	from := user.Class
	ref := from.File.Pool.Member(index)
	named, field := r.PeekClass(from, ref.ClassIndex), r.fields[r.resolved(from, index)]
	if named != nil && field == nil && from.JDK {
		field = named.lookUpField(ref.Name, ref.Descriptor)
	}
	if field == nil || checkFieldUse(user, named, field, op) != nil {
		return nil
	}
	return field
}

// PeekMethod is PeekField for a method. It also returns the class that the entry names.
func (r *Registry) PeekMethod(from *Class, index int, op classfile.Opcode) (*Method, *Class) {
	ref := from.File.Pool.Member(index)
	named, method := r.PeekClass(from, ref.ClassIndex), r.methods[r.resolved(from, index)]
	if named != nil && method == nil && from.JDK {
		method = named.LookUpMethod(ref.Name, ref.Descriptor)
	}
	if method == nil || checkMethodUse(named, method, op) != nil {
		return nil, nil
	}
	return method, named
}
