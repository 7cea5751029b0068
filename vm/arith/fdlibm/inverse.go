package fdlibm

import "math"

// asinRatio is (asin(x) - x) / x, given z = x².
func asinRatio(z float64) float64 {
	p := poly(z, 1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
		-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05)
	q := poly(z, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
		-6.88283971605453293030e-01, 7.70381505559019352791e-02)
	return mul(z, p) / q
}

// splitRoot writes s, the square root of z, as an exact head and a correction.
func splitRoot(z, s float64) (hi, lo float64) {
	hi = head(s)
	return hi, (z - mul(hi, hi)) / (s + hi)
}

// Asin is StrictMath.asin.
func Asin(x float64) float64 {
	switch m := magnitude(x); {
	case math.Abs(x) == 1:
		return signed(halfPi, x)
	case m >= highOne:
		return math.NaN()
	case exponent(x) < -27:
		return x
	case m < highHalf:
		return x + mul(x, asinRatio(mul(x, x)))
	}
	// asin x = π/2 - 2·asin √((1 - x)/2)
	z := mul(1-math.Abs(x), 0.5)
	s, r := math.Sqrt(z), asinRatio(z)
	if magnitude(x) >= 0x3fef3333 { // 0.975
		return signed(halfPi-(mul(2, s+mul(s, r))-halfPiLo), x)
	}
	hi, lo := splitRoot(z, s)
	p, q := mul(mul(2, s), r)-(halfPiLo-mul(2, lo)), halfPi/2-mul(2, hi)
	return signed(halfPi/2-(p-q), x)
}

// Acos is StrictMath.acos.
func Acos(x float64) float64 {
	switch m := magnitude(x); {
	case x == 1:
		return 0
	case x == -1:
		return math.Pi
	case m >= highOne:
		return math.NaN()
	case m <= 0x3c600000: // 2^-57
		return halfPi
	case m < highHalf:
		return halfPi - (x - (halfPiLo - mul(x, asinRatio(mul(x, x)))))
	}
	z := mul(1-math.Abs(x), 0.5)
	s, r := math.Sqrt(z), asinRatio(z)
	if x < 0 {
		return math.Pi - mul(2, s+(mul(r, s)-halfPiLo))
	}
	hi, lo := splitRoot(z, s)
	return mul(2, hi+(mul(r, s)+lo))
}

// Atan is StrictMath.atan.
func Atan(x float64) float64 {
	// atan |x| = atan c + atan t, for the nearest c of 0, 1/2, 1, 3/2 and ∞, whose atan is hi + lo.
	var t, hi, lo float64
	switch a, m := math.Abs(x), magnitude(x); {
	case math.IsNaN(x) || exponent(x) < -29:
		return x
	case exponent(x) >= 66:
		return signed(halfPi, x)
	case m < 0x3fdc0000: // 7/16
		return x - atanShortfall(x)
	case m < 0x3fe60000: // 11/16
		t, hi, lo = (mul(2, a)-1)/(2+a), 4.63647609000806093515e-01, 2.26987774529616870924e-17
	case m < 0x3ff30000: // 19/16
		t, hi, lo = (a-1)/(a+1), halfPi/2, halfPiLo/2
	case m < 0x40038000: // 39/16
		t, hi, lo = (a-1.5)/(1+mul(1.5, a)), 9.82793723247329054082e-01, 1.39033110312309984516e-17
	default:
		t, hi, lo = -1/a, halfPi, halfPiLo
	}
	return signed(hi-((atanShortfall(t)-lo)-t), x)
}

// atanShortfall is x - atan x, for |x| < 7/16.
func atanShortfall(x float64) float64 {
	z := mul(x, x)
	w := mul(z, z)
	even := poly(w, 3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
		6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02)
	odd := poly(w, -1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
		-5.83357013379057348645e-02, -3.65315727442169155270e-02)
	return mul(x, mul(z, even)+mul(w, odd))
}

// Atan2 is StrictMath.atan2.
func Atan2(y, x float64) float64 {
	switch {
	case math.IsNaN(x) || math.IsNaN(y) || math.IsInf(x, 0) || math.IsInf(y, 0) || x == 0 || y == 0:
		return math.Atan2(y, x) // multiples of π/4, on which all agree
	case x == 1:
		return Atan(y)
	}
	var angle float64
	switch gap := (magnitude(y) - magnitude(x)) >> 20; {
	case gap > 60:
		angle = halfPi
	case x > 0 || gap >= -60:
		angle = Atan(math.Abs(y / x))
	}
	if x < 0 {
		angle = math.Pi - (angle - 2*halfPiLo)
	}
	return signed(angle, y)
}
