package verify

import (
	"iter"

	"jvmscope/classfile"
)

func (j *job) load(name string) Class {
	if name == j.file.Name {
		return j.Class // which has no name in its loader if it is hidden
	}
	class, err := j.Loader.Load(name)
	if err != nil {
		panic(abort{loaderErr: err})
	}
	return class
}

// lineage yields a class and then its superclasses.
func lineage(class Class) iter.Seq[Class] {
	return func(yield func(Class) bool) {
		for class != nil && yield(class) {
			class = class.Superclass()
		}
	}
}

func isSubclass(class, of Class) bool {
	for ancestor := range lineage(class) {
		if ancestor == of {
			return true
		}
	}
	return false
}

// isSuperclass reports whether the name is that of one of this class's superclasses.
func (j *job) isSuperclass(name string) bool {
	for ancestor := range lineage(j.Class.Superclass()) {
		if ancestor.File().Name == name {
			return true
		}
	}
	return false
}

// isArrayInterface reports whether every array implements the named interface.
func isArrayInterface(name string) bool {
	return name == "java/lang/Cloneable" || name == "java/io/Serializable"
}

// isProtected reports whether ref names a protected member of a superclass in
// another package. Only instances of this class may be used to reach one
// (JVMS §4.10.1.8).
func (j *job) isProtected(ref classfile.MemberRef) bool {
	if !j.isSuperclass(ref.Class) {
		return false
	}
	named := j.load(ref.Class)
	for class := range lineage(named) {
		if flags, declared := memberFlags(class.File(), ref); declared {
			return flags.Has(classfile.AccProtected) && !j.Class.SamePackage(class) && isSubclass(j.Class, named)
		}
	}
	return false
}

func memberFlags(file *classfile.Class, ref classfile.MemberRef) (flags classfile.Flags, declared bool) {
	if ref.Tag == classfile.TagFieldref {
		if field := file.Field(ref.Name, ref.Descriptor); field != nil {
			return field.Flags, true
		}
	} else if method := file.Method(ref.Name, ref.Descriptor); method != nil {
		return method.Flags, true
	}
	return 0, false
}

// isArrayClone recognizes the one protected method that arrays make public.
func isArrayClone(ref classfile.MemberRef, receiver Type) bool {
	return receiver.isArray() && ref.Class == classfile.ObjectClass && ref.Name == "clone"
}

// isOwnField reports whether this class declares the field, in which case a
// constructor may assign it before it calls super().
func (j *job) isOwnField(ref classfile.MemberRef) bool {
	return ref.Class == j.file.Name && j.file.Field(ref.Name, ref.Descriptor) != nil
}

// caught returns the type that a handler finds on the stack.
func (j *job) caught(h classfile.Handler) Type {
	if h.CatchType == 0 {
		return reference(throwableClass)
	}
	return reference(j.pool.ClassName(h.CatchType))
}
