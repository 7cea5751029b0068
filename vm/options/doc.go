// Package options reads a java command line: options, then what to run, then its arguments.
//
// Options keep HotSpot's names. Each is one row of [Table], which also feeds the help text and
// the defaults. Start at [Parse].
package options
