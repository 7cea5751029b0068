// Package interp executes bytecode.
//
// A method is translated once, on its first call. At each pc the depth of the operand stack is
// known, so an operand is simply a slot of the frame, like a local. Loads and stores then melt
// into the instructions that use them:
//
//	iload_0, iload_1, iadd, istore_2    becomes    AddInt 2, 0, 1
//
// Watched methods are translated stepwise instead: each bytecode does its own work on the operand
// stack and is followed by a Step. Both forms run in the same loop, use the same frames and count
// the same ticks, so watching never changes a run.
//
// The loop does only what is quick and common. For the rest (linking, natives, exceptions,
// collection, contended locks) it returns an Exit, and package vm takes over.
//
// Start with Insn and Layout, then read Translate and CPU.Run.
package interp
