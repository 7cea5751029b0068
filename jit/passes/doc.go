// Package passes turns a method's bytecode and profile into optimized IR.
//
// The passes are rows in one table, in table.go, and each has a file that opens with what it does.
// They leave Remarks that say what they did, where and why. They read the VM, but never load a
// class, resolve an entry or run Java: whatever is not known yet becomes a Trap.
//
// Start with table.go, then build.go.
package passes
