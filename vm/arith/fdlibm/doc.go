// Package fdlibm computes the native methods of StrictMath, to the bit.
//
// Java defines their results as those of the algorithms in Sun's fdlibm 5.3, which Go's math package
// does not follow. Each function reduces its argument to a small range, evaluates a polynomial there,
// and undoes the reduction. The coefficients, the thresholds and the order of every operation are
// part of the definition: do not simplify them.
//
// Go may fuse x*y + z into one instruction that rounds once instead of twice, so every product goes
// through mul, which forbids that. Ranges are chosen, as in fdlibm, by the high 32 bits of a number.
package fdlibm
