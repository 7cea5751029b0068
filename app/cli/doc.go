// Package cli is jvmscope's command line. docs/commands.md describes it.
//
// Each command is a row of the table in cli.go and a file of its own.
package cli
