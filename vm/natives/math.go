package natives

import (
	"math"

	"jvmscope/vm"
	"jvmscope/vm/arith/fdlibm"
)

func mathNatives() vm.Natives {
	// A slot holds bits, so these conversions have nothing to do.
	same := func(c *vm.Call) error { return c.Return(c.Arg(0)) }
	return vm.Natives{
		"java/lang/Float":  {"floatToRawIntBits": same, "intBitsToFloat": same},
		"java/lang/Double": {"doubleToRawLongBits": same, "longBitsToDouble": same},
		"java/lang/StrictMath": {
			"sqrt": unary(math.Sqrt),
			"sin":  unary(fdlibm.Sin), "cos": unary(fdlibm.Cos), "tan": unary(fdlibm.Tan),
			"asin": unary(fdlibm.Asin), "acos": unary(fdlibm.Acos), "atan": unary(fdlibm.Atan),
			"sinh": unary(fdlibm.Sinh), "cosh": unary(fdlibm.Cosh), "tanh": unary(fdlibm.Tanh),
			"log": unary(fdlibm.Log), "log10": unary(fdlibm.Log10), "log1p": unary(fdlibm.Log1p), "expm1": unary(fdlibm.Expm1),
			"atan2": binary(fdlibm.Atan2), "IEEEremainder": binary(fdlibm.IEEERemainder),
		},
	}
}

func unary(f func(float64) float64) vm.Native {
	return func(c *vm.Call) error { return c.ReturnDouble(f(c.DoubleArg(0))) }
}

func binary(f func(x, y float64) float64) vm.Native {
	return func(c *vm.Call) error { return c.ReturnDouble(f(c.DoubleArg(0), c.DoubleArg(2))) }
}
