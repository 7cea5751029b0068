// Package flow finds what kind of value each local variable and operand stack
// slot holds before each instruction. The collector reads its reference maps
// from that, and the window its slot types.
//
// [Analyze] interprets a method over kinds instead of values until nothing
// changes. It needs neither a StackMapTable nor any other class. There is no
// liveness: a local is a reference wherever every path leaves one in it.
//
// Old class files call subroutines with jsr, and inside one a slot may hold a
// reference for one caller and an int for another. Such a pc has several
// frames, told apart by the return addresses in them; see [Analysis.At].
package flow
