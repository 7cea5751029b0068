// Package jimage reads lib/modules, the file in which a JDK keeps its class library.
//
// The file is mapped read-only and never copied. It opens with an index:
//
//	header     magic, version, flags, and the sizes of what follows
//	redirect   a perfect hash: for each bucket a slot, or the seed of a second hash
//	offsets    for each slot, where its location is
//	locations  for each resource, the four parts of its name and where its bytes are
//	strings    the parts of names, each ending in a zero byte
//
// The resources follow. Start at [Image.Find].
package jimage
