// Package arith holds the floating-point instructions whose meaning differs from Go's operators.
// The interpreter, the constant folder and the portable back end all call these.
//
// The functions of StrictMath are in [jvmscope/vm/arith/fdlibm].
package arith
