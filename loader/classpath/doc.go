// Package classpath reads class files and manifests from jars and folders.
//
// The application class loader is the JDK's own and does not come here. This package serves the
// bootstrap loader's -Xbootclasspath/a, and tools that look at a program before it runs. Start at [Open].
package classpath
