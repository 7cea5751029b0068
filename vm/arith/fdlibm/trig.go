package fdlibm

import "math"

// Sin is StrictMath.sin.
func Sin(x float64) float64 { return sinShifted(x, 0) }

// Cos is StrictMath.cos.
func Cos(x float64) float64 { return sinShifted(x, 1) }

// sinShifted is sin(x + quarters·π/2).
func sinShifted(x float64, quarters int32) float64 {
	if magnitude(x) >= highInf {
		return math.NaN()
	}
	n, hi, lo := reduce(x)
	var y float64
	if n += quarters; n&1 == 0 {
		y = sinKernel(hi, lo, magnitude(x) > highQuarterPi)
	} else {
		y = cosKernel(hi, lo)
	}
	if n&2 != 0 {
		return -y
	}
	return y
}

// Tan is StrictMath.tan.
func Tan(x float64) float64 {
	if magnitude(x) >= highInf {
		return math.NaN()
	}
	n, hi, lo := reduce(x)
	return tanKernel(hi, lo, n&1 != 0)
}

// sinKernel is sin(x + tail) for |x| ≤ π/4.
func sinKernel(x, tail float64, hasTail bool) float64 {
	const s1 = -1.66666666666666324348e-01
	if exponent(x) < -27 {
		return x
	}
	z := mul(x, x)
	v := mul(z, x)
	r := poly(z, 8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
		-2.50507602534068634195e-08, 1.58969099521155010221e-10)
	if !hasTail {
		return x + mul(v, s1+mul(z, r))
	}
	return x - ((mul(z, mul(0.5, tail)-mul(v, r)) - tail) - mul(v, s1))
}

// cosKernel is cos(x + tail) for |x| ≤ π/4.
func cosKernel(x, tail float64) float64 {
	if exponent(x) < -27 {
		return 1
	}
	z := mul(x, x)
	r := mul(z, poly(z, 4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
		-2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11))
	// In 1 - z/2, taking q from both sides is exact and leaves less to round.
	var q float64
	switch m := magnitude(x); {
	case m > 0x3fe90000: // 0.78125
		q = 0.28125
	case m >= 0x3fd33333: // 0.3
		q = scale(fromHigh(m), -2)
	}
	return (1 - q) - ((mul(0.5, z) - q) - (mul(z, r) - mul(x, tail)))
}

// tanKernel is tan(x + tail) for |x| ≤ π/4 or, in an odd quadrant, -1 over that.
func tanKernel(x, tail float64, odd bool) float64 {
	if exponent(x) < -28 {
		if odd {
			return negativeInverse(x, tail)
		}
		return x
	}
	original, nearQuarterPi := x, magnitude(x) >= 0x3fe59428 // 0.6744
	if nearQuarterPi {
		x, tail = (halfPi/2-math.Abs(x))+(halfPiLo/2-signed(tail, x)), 0
	}
	z := mul(x, x)
	w, s := mul(z, z), mul(z, x)
	r := poly(w, 1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
		5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05)
	v := mul(z, poly(w, 5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
		2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05))
	r = tail + mul(z, mul(s, r+v)+tail) + mul(3.33333333333334091986e-01, s)
	w = x + r
	switch {
	case nearQuarterPi: // tan(π/4 - x) = (1 - tan x) / (1 + tan x)
		one := 1.0
		if odd {
			one = -1
		}
		return signed(one-mul(2, x-(mul(w, w)/(w+one)-r)), original)
	case odd:
		return negativeInverse(x, r)
	}
	return w
}

// negativeInverse is -1/(x + r), more accurately than one division gives it.
func negativeInverse(x, r float64) float64 {
	z, a := head(x+r), -1/(x+r)
	v, t := r-(z-x), head(a)
	return t + mul(a, (1+mul(t, z))+mul(t, v))
}
