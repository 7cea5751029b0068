// Package lessons reads, builds, plays and checks lessons. docs/lessons.md describes their format.
//
// A lesson says where to stop and what must be true there; the VM supplies everything that is shown.
// Start with [Lesson], then follow [Open], [Lesson.Build], [NewPlayer] and [Check].
package lessons
