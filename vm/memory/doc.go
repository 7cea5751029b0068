// Package memory owns the flat address space in which all guest state lives: class records,
// executable code, the heap, off-heap blocks and thread stacks.
//
// Guest memory holds no Go pointers and no host addresses, only offsets into the Space. So Go's
// collector never looks at it, and a copy of its bytes is a checkpoint that fits any other Space.
//
// Start with Space, then Region.
package memory
