package fdlibm

import (
	"math"

	"jvmscope/vm/arith"
)

// IEEERemainder is StrictMath.IEEEremainder: x - n·y for the whole n nearest x/y, the even one in a tie.
func IEEERemainder(x, y float64) float64 {
	if y = math.Abs(y); y == 0 {
		return math.NaN()
	}
	// Taking away an even multiple of y leaves n at 0, 1 or 2. Twice y may be infinite, which takes nothing.
	r := math.Abs(arith.DRem(x, y+y))
	for n := range 2 {
		if twice := r + r; twice < y || twice == y && n == 0 {
			break
		}
		r -= y
	}
	return signed(r, x)
}
