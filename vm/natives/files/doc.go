// Package files supplies the natives of java.io, java.nio and java.net, as a JDK for Linux has them.
//
// Each is a thin translation into a request to the host, so a recording can repeat it and a lesson's
// sandbox can refuse it. A native returns the host's Errno as its error, and a wrapper in errors.go
// turns that into the exception that the JDK's own C code would throw.
//
// Start with Natives, then descriptor.go, which all reading and writing passes.
package files
