// Package npe words the message of a NullPointerException as HotSpot does
// (JEP 358): what could not be done, and which expression was null.
//
// [Message] finds the instruction that pushed the null, and rebuilds source
// text from it and from the instructions that pushed its operands in turn.
package npe
