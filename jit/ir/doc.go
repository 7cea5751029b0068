// Package ir is the compiler's form of a method. Four ideas make it up.
//
// A Value is one operation. It is computed in one place and never changes (static single
// assignment), so its arguments simply point at other Values. Where paths meet, a Phi picks the
// argument of the path that was taken.
//
// A Block is a list of Values that run in order. Its last Value says where to go next.
//
// A check, such as NullCheck, is a Value too. It either throws, or speculates that it never will
// and deoptimizes if it does.
//
// A State says what the interpreter's frames would hold at some Value. It is how a compiled frame
// becomes interpreter frames again, and it keeps alive whatever that needs.
//
// Start with Value, then the table in op.go.
package ir
