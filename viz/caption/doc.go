// Package caption puts a step into one plain sentence, with its real values, its cause, and the
// section of the JVM specification behind it. It also explains each opcode.
//
// The code here only chooses a sentence and fills its gaps. The words are in the catalogue of
// package assets, under the event's kind or the opcode's family. Start with Event.
package caption
