package fdlibm

import "math"

// With s = f/(2 + f), log(1 + f) = 2s + s·(lg1·s² + lg2·s⁴ + …).
const (
	lg1 = 6.666666666666735130e-01
	lg2 = 3.999999999940941908e-01
	lg3 = 2.857142874366239149e-01
	lg4 = 2.222219843214978396e-01
	lg5 = 1.818357216161805012e-01
	lg6 = 1.531383769920937332e-01
	lg7 = 1.479819860511658591e-01
)

// specialLog is the logarithm, to any base, of what is not positive and finite.
func specialLog(x float64) (y float64, special bool) {
	switch {
	case x == 0:
		return math.Inf(-1), true
	case x < 0:
		return math.NaN(), true
	}
	return x, magnitude(x) >= highInf
}

// normalize writes a positive x as m·2^k, with 1 ≤ m < 2.
func normalize(x float64) (m float64, k int32) {
	half, power := math.Frexp(x)
	return scale(half, 1), int32(power - 1)
}

// Log is StrictMath.log.
func Log(x float64) float64 {
	if y, special := specialLog(x); special {
		return y
	}
	m, power := normalize(x)
	bits := high(m) & fraction
	if bits >= 0x6a09c { // √2
		m, power = scale(m, -1), power+1
	}
	f, k := m-1, float64(power)
	hi, lo := mul(k, ln2Hi), mul(k, ln2Lo)
	if (bits+2)&fraction < 3 { // |f| < 2^-20
		r := mul(mul(f, f), 0.5-mul(0.33333333333333333, f))
		return hi - ((r - lo) - f)
	}
	s := f / (2 + f)
	z := mul(s, s)
	w := mul(z, z)
	r := mul(z, poly(w, lg1, lg3, lg5, lg7)) + mul(w, poly(w, lg2, lg4, lg6))
	if 0x6147a <= bits && bits <= 0x6b851 { // f is at its largest
		halfSquare := mul(mul(0.5, f), f)
		return hi - ((halfSquare - (mul(s, halfSquare+r) + lo)) - f)
	}
	return hi - ((mul(s, f-r) - lo) - f)
}

// Log10 is StrictMath.log10.
func Log10(x float64) float64 {
	const log2Hi, log2Lo = 3.01029995663611771306e-01, 3.69423907715893078616e-13
	if y, special := specialLog(x); special {
		return y
	}
	m, power := normalize(x)
	if power < 0 {
		m, power = scale(m, -1), power+1
	}
	k := float64(power)
	return (mul(k, log2Lo) + mul(math.Log10E, Log(m))) + mul(k, log2Hi)
}

// Log1p is StrictMath.log1p.
func Log1p(x float64) float64 {
	if y, special := specialLog(1 + x); special {
		return y
	}
	switch {
	case exponent(x) < -54:
		return x
	case exponent(x) < -29:
		return x - mul(mul(x, x), 0.5)
	}
	f, k, correction, tiny := reduceLog1p(x)
	hi, lo := mul(k, ln2Hi), mul(k, ln2Lo)+correction
	if k == 0 {
		lo = 0
	}
	halfSquare := mul(mul(0.5, f), f)
	if tiny {
		r := mul(halfSquare, 1-mul(0.66666666666666666, f))
		return hi - ((r - lo) - f)
	}
	s := f / (2 + f)
	z := mul(s, s)
	r := mul(z, poly(z, lg1, lg2, lg3, lg4, lg5, lg6, lg7))
	return hi - ((halfSquare - (mul(s, halfSquare+r) + lo)) - f)
}

// reduceLog1p writes 1 + x as (1 + f)·2^k. The correction makes up for rounding 1 + x, and tiny says that |f| < 2^-20.
func reduceLog1p(x float64) (f, k, correction float64, tiny bool) {
	if x > 0 && high(x) < 0x3fda827a || x < 0 && magnitude(x) <= 0x3fd2bec3 { // √2/2 < 1 + x < √2
		return x, 0, 0, false
	}
	u := x
	if exponent(x) < 53 {
		if u = 1 + x; u >= 2 {
			correction = (1 - (u - x)) / u
		} else {
			correction = (x - (u - 1)) / u
		}
	}
	m, power := normalize(u)
	bits := high(m) & fraction
	if bits >= 0x6a09e { // √2
		m, power, bits = scale(m, -1), power+1, (fraction+1-bits)>>2
	}
	return m - 1, float64(power), correction, bits == 0
}
