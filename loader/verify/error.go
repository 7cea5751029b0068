package verify

import "jvmscope/classfile"

// VerifyError is the internal name of the Java error for unsafe code.
const VerifyError = "java/lang/VerifyError"

// Error is the refusal of a method.
type Error struct {
	// Exception is VerifyError or, for malformed tables, classfile.ClassFormatError.
	Exception string
	// Message is HotSpot's whole message, and Reason the one sentence in it.
	Message, Reason string
	Method          *classfile.Method
	// PC is the instruction that was being verified.
	PC int

	final bool // not even a version 50 class gets a second chance
}

// Error returns the text that Throwable.toString would.
func (e *Error) Error() string {
	return classfile.BinaryName(e.Exception) + ": " + classfile.ToText(e.Message)
}

func (j *job) throw(e Error) {
	e.Method = j.method
	panic(abort{fault: &e})
}

// javaName spells the method as "void p.C.m(int)".
func (j *job) javaName() string {
	return classfile.JavaMethod(classfile.BinaryName(j.file.Name)+"."+j.method.Name, j.method.Descriptor)
}
