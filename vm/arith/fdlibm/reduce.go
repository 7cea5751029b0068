package fdlibm

import "math"

const highQuarterPi = 0x3fe921fb

// π/2 in three parts of 33 bits, each with what is left after it.
const (
	halfPi1, halfPi1Rest float64 = 1.57079632673412561417e+00, 6.07710050650619224932e-11
	halfPi2, halfPi2Rest float64 = 6.07710050630396597660e-11, 2.02226624879595063154e-21
	halfPi3, halfPi3Rest float64 = 2.02226624871116645580e-21, 8.47842766036889956997e-32
)

// reduce writes a finite x as n·π/2 + hi + lo, with |hi| ≤ π/4. Only the last bits of n are right.
func reduce(x float64) (n int32, hi, lo float64) {
	switch m := magnitude(x); {
	case m <= highQuarterPi:
		return 0, x, 0
	case m < 0x4002d97c: // 3π/4
		z, rest := math.Abs(x)-halfPi1, halfPi1Rest
		if m == high(halfPi) {
			z, rest = z-halfPi2, halfPi2Rest
		}
		n, hi = 1, z-rest
		lo = (z - hi) - rest
	case m <= 0x413921fb: // 2^19·π/2
		n, hi, lo = reduceMedium(math.Abs(x))
	default:
		n, hi, lo = reduceHuge(math.Abs(x))
	}
	if x < 0 {
		return -n, -hi, -lo
	}
	return n, hi, lo
}

// reduceMedium subtracts n·π/2 part by part, for as long as the leading bits cancel.
func reduceMedium(x float64) (n int32, hi, lo float64) {
	n = int32(mul(x, 2/math.Pi) + 0.5)
	times := float64(n)
	r, w := x-mul(times, halfPi1), mul(times, halfPi1Rest)
	refine := func(part, rest float64) {
		before, step := r, mul(times, part)
		r = before - step
		w = mul(times, rest) - ((before - r) - step)
	}
	mayCancel := n >= 32 || high(x) == high(mul(times, halfPi))
	if mayCancel && exponent(x)-exponent(r-w) > 16 {
		if refine(halfPi2, halfPi2Rest); exponent(x)-exponent(r-w) > 49 {
			refine(halfPi3, halfPi3Rest)
		}
	}
	hi = r - w
	return n, hi, (r - hi) - w
}

// A huge argument is multiplied by 2/π in digits of 24 bits, whose products are exact (Payne and Hanek).
const (
	digitBits = 24
	base      = 1 << digitBits
	// guardDigits of the product's fraction are computed, and more if its leading ones are zero.
	guardDigits = 4
)

// twoOverPi is the fraction of 2/π, three bytes a digit.
const twoOverPi = "" +
	"\xA2\xF9\x83\x6E\x4E\x44\x15\x29\xFC\x27\x57\xD1\xF5\x34\xDD\xC0\xDB\x62\x95\x99\x3C\x43\x90\x41\xFE\x51\x63\xAB\xDE\xBB\xC5\x61\xB7" +
	"\x24\x6E\x3A\x42\x4D\xD2\xE0\x06\x49\x2E\xEA\x09\xD1\x92\x1C\xFE\x1D\xEB\x1C\xB1\x29\xA7\x3E\xE8\x82\x35\xF5\x2E\xBB\x44\x84\xE9\x9C" +
	"\x70\x26\xB4\x5F\x7E\x41\x39\x91\xD6\x39\x83\x53\x39\xF4\x9C\x84\x5F\x8B\xBD\xF9\x28\x3B\x1F\xF8\x97\xFF\xDE\x05\x98\x0F\xEF\x2F\x11" +
	"\x8B\x5A\x0A\x6D\x1F\x6D\x36\x7E\xCF\x27\xCB\x09\xB7\x4F\x46\x3F\x66\x9E\x5F\xEA\x2D\x75\x27\xBA\xC7\xEB\xE5\xF1\x7B\x3D\x07\x39\xF7" +
	"\x8A\x52\x92\xEA\x6B\xFB\x5F\xB1\x1F\x8D\x5D\x08\x56\x03\x30\x46\xFC\x7B\x6B\xAB\xF0\xCF\xBC\x20\x9A\xF4\x36\x1D\xA9\xE3\x91\x61\x5E" +
	"\xE6\x1B\x08\x65\x99\x85\x5F\x14\xA0\x68\x40\x8D\xFF\xD8\x80\x4D\x73\x27\x31\x06\x06\x15\x56\xCA\x73\xA8\xC9\x60\xE2\x7B\xC0\x8C\x6B"

func twoOverPiDigit(i int) int64 {
	if i < 0 {
		return 0
	}
	return int64(twoOverPi[3*i])<<16 | int64(twoOverPi[3*i+1])<<8 | int64(twoOverPi[3*i+2])
}

func reduceHuge(x float64) (n int32, hi, lo float64) {
	power := int(exponent(x)) - (digitBits - 1)
	significand := int64(math.Float64bits(x)&(1<<52-1) | 1<<52)
	digits := [3]int64{significand >> 29, significand >> 5 % base, significand % 32 << 19}
	// Earlier digits of 2/π only add whole turns.
	skipped := max((power-3)/digitBits, 0)
	power -= digitBits * (skipped + 1)

	for count := guardDigits; ; {
		product := multiplyByTwoOverPi(digits, skipped, count)
		n, negative := roundToWhole(product, -power)
		if more := missingDigits(product); more > 0 {
			count += more
			continue
		}
		if hi, lo = multiplyByHalfPi(product, power); negative {
			return n, -hi, -lo
		}
		return n, hi, lo
	}
}

// multiplyByTwoOverPi returns a first digit of any size, and count more.
func multiplyByTwoOverPi(x [3]int64, skipped, count int) []int64 {
	product := make([]int64, count+1)
	for i := count; i >= 0; i-- {
		for j, digit := range x {
			product[i] += digit * twoOverPiDigit(skipped+i-j)
		}
		if i > 0 {
			product[i-1], product[i] = product[i]/base, product[i]%base
		}
	}
	return product
}

// roundToWhole takes the nearest whole number out of product, and leaves the distance to it.
// The point lies that many bits before the end of the first digit, or just after it if negative.
func roundToWhole(product []int64, point int) (n int32, negative bool) {
	first := 0
	if point <= 0 {
		product[1] += product[0] % 8 * base
		product[0], first, point = 0, 1, point+digitBits
	}
	n, negative = int32(product[first]>>point&7), product[first]>>(point-1)&1 != 0
	if negative {
		n++
		var borrow int64
		for i := len(product) - 1; i >= first; i-- {
			difference := borrow - product[i]
			if product[i] = difference; i > first {
				product[i], borrow = difference&(base-1), difference>>digitBits
			}
		}
	}
	product[first] &= 1<<point - 1
	return n, negative
}

// missingDigits says how many more digits are needed to make up for leading zeros.
func missingDigits(fraction []int64) int {
	zeros := 0
	for zeros < len(fraction) && fraction[zeros] == 0 {
		zeros++
	}
	return max(zeros+1+guardDigits-len(fraction), 0)
}

// multiplyByHalfPi takes digits of which the first counts 2^power.
func multiplyByHalfPi(digits []int64, power int) (hi, lo float64) {
	halfPiDigits := [guardDigits + 1]float64{
		1.57079625129699707031e+00, 7.54978941586159635335e-08, 5.39030252995776476554e-15,
		3.28200341580791294123e-22, 1.27065575308067607349e-29,
	}
	digits = append([]int64{digits[0] / base, digits[0] % base}, digits[1:]...)
	power += digitBits
	columns := make([]float64, len(digits))
	for i := len(digits) - 1; i >= 0; i-- {
		for k := range min(i+1, len(halfPiDigits)) {
			columns[i] += mul(halfPiDigits[k], math.Ldexp(float64(digits[i-k]), power-digitBits*(i-k)))
		}
		hi += columns[i]
	}
	lo = -hi
	for _, column := range columns {
		lo += column
	}
	return hi, lo
}
