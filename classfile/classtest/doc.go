// Package classtest supplies tests with class files: those of the installed
// JDK and of jars, and small ones assembled from text.
package classtest
