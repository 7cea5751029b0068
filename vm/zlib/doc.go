// Package zlib supplies the engines behind java.util.zip's Inflater and Deflater (RFC 1950 and 1951).
//
// Go's compress/flate will not do. A guest hands over input and output in pieces of any size, so an
// engine must stop and resume at any byte; a checkpoint must be able to copy it; and programs print
// compressed sizes, so the [Deflater] makes each choice as the zlib library does and gives the same bytes.
//
// Start at format.go for the format, then [Inflater.Inflate] or [Deflater.Deflate].
package zlib
