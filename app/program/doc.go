// Package program turns what a user names (a file, a folder or a java command line) into something
// that the VM can run. The window and the command line both open programs here.
//
// Start with [Open] and [FromOptions].
package program
