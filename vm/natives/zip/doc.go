// Package zip supplies the natives of java.util.zip: two checksums, and Inflater and Deflater on the
// engines of package zlib. An engine is a vm.Resource, so a checkpoint can hold one in mid-stream.
//
// Start with Natives.
package zip
