package fdlibm

import "math"

// ln 2 and π/2, each as a sum of two doubles.
const (
	ln2Hi    float64 = 6.93147180369123816490e-01
	ln2Lo    float64 = 1.90821492927058770002e-10
	halfPi   float64 = math.Pi / 2
	halfPiLo float64 = 6.12323399573676603587e-17
)

// High words.
const (
	highHalf = 0x3fe00000
	highOne  = 0x3ff00000
	highInf  = 0x7ff00000 // NaN too
	fraction = 0x000fffff // a mask
)

// mul is a product that is rounded before it is used.
func mul(a, b float64) float64 { return float64(a * b) }

// poly is c[0] + x·(c[1] + x·(c[2] + …)).
func poly(x float64, c ...float64) float64 {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = c[i] + mul(x, sum)
	}
	return sum
}

// high is the sign, the exponent and the first 20 bits of the fraction.
func high(x float64) int32 { return int32(math.Float64bits(x) >> 32) }

// magnitude is the high word of |x|.
func magnitude(x float64) int32 { return high(x) & math.MaxInt32 }

func exponent(x float64) int32 { return magnitude(x)>>20 - 1023 }

func fromHigh(word int32) float64 { return math.Float64frombits(uint64(word) << 32) }

func withHigh(x float64, word int32) float64 {
	return math.Float64frombits(uint64(word)<<32 | math.Float64bits(x)&math.MaxUint32)
}

// head keeps the first 21 bits of x, so that the product of two heads is exact.
func head(x float64) float64 { return fromHigh(high(x)) }

// scale is x·2^k, for a result that is known to be normal.
func scale(x float64, k int32) float64 { return withHigh(x, high(x)+k<<20) }

// signed is y, negated if x is negative.
func signed(y, x float64) float64 {
	if math.Signbit(x) {
		return -y
	}
	return y
}
