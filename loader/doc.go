// Package loader loads, links and resolves classes (JVMS §5.3 and §5.4).
//
// A class is the pair of its defining loader and its name. A Class never changes once it is made;
// all that does change (which loader knows which name, what is linked and resolved) is in the
// Registry, which can be saved and restored.
//
// This package never runs Java. When it needs a class from a loader other than the bootstrap
// loader it returns a Need, and the VM runs that loader and repeats the operation. Every operation
// may therefore be begun any number of times, and reports each step of its progress only once.
//
// Where the specification leaves the moment, the order or the wording of an error open, it is
// HotSpot's. The programs in vm/testdata/programs/linking compare the two.
//
// Start with Registry.Load, then Define, Link, ResolveMethod and Class.Select.
package loader
