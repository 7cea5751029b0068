// Package verify proves that bytecode is safe to run (JVMS §4.9, §4.10), with
// HotSpot's verdicts and wording. Start at [Verifier].
//
// There are two algorithms. Type checking (check*.go) makes one pass over a
// method and compares its types with the frames that the compiler declared in
// the StackMapTable. Type inference (infer*.go) serves class files older than
// Java 6, and works those frames out itself by iterating until nothing changes.
//
// Both name classes without loading them for as long as they can. A class is
// asked for only to learn whether one type is a subtype of another, or whether
// a member is protected, which is why linking can load classes.
//
// Two things differ from HotSpot. It takes a class's methods in the order of
// their names' addresses in its own memory; here the order is the file's. And
// it has its own names for the opcodes 202 to 238, which it refuses as we do.
package verify
