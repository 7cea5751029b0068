// Package jit is the just-in-time compiler: it decides what to compile and when, and it takes code
// back when what that counted on stops being true. It is modelled on HotSpot's tiers and options.
//
// A method goes from bytecode to IR and through the optimizations in package passes, and from
// there to executable code in package lower. Package ir explains the IR.
//
// Nothing here depends on the host's time. A compilation reads the profile at the moment that it
// is queued, and is installed a number of ticks later that follows from its size.
//
// Start with JIT.Hot in policy.go.
package jit
