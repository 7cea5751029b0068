// Package syntax draws the syntax tree that javac has built. It parses nothing itself.
package syntax
