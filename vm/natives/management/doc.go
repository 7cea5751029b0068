// Package management supplies the natives of java.lang.management, through which a program looks
// at its own VM: threads and their deadlocks, classes, memory and collections.
//
// Every figure is the VM's real one. The heap is one pool with one collector, so the names of
// pools and collectors are not HotSpot's.
package management
