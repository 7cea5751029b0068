package zip

import (
	"jvmscope/vm"
	"jvmscope/vm/zlib"
)

type inflater struct{ *zlib.Inflater }

// Clone implements vm.Resource.
func (z inflater) Clone() vm.Resource { return inflater{z.Inflater.Clone()} }

func newInflater(c *vm.Call) error {
	return c.ReturnLong(c.AddResource(inflater{zlib.NewInflater(c.BoolArg(0))}))
}

func inflate(c *vm.Call, z inflater, in, out []byte) error {
	result, err := z.Inflate(in, out)
	if err != nil {
		c.SetInt(c.RefArg(0), "inputConsumed", int32(result.Read))
		c.SetInt(c.RefArg(0), "outputConsumed", int32(result.Written))
		return vm.Throwf("java/util/zip/DataFormatException", "%v", err)
	}
	return c.Return(pack(result, result.NeedsDictionary))
}

type deflater struct{ *zlib.Deflater }

// Clone implements vm.Resource.
func (z deflater) Clone() vm.Resource { return deflater{z.Deflater.Clone()} }

func newDeflater(c *vm.Call) error {
	z, err := zlib.NewDeflater(int(c.IntArg(0)), zlib.Strategy(c.IntArg(1)), c.BoolArg(2))
	if err != nil {
		return vm.Throw(illegalArgument)
	}
	return c.ReturnLong(c.AddResource(deflater{z}))
}

// deflate changes level and strategy instead if the lowest bit of its parameters is set. The top bit
// of its result then says that the change is still to be made.
func deflate(c *vm.Call, z deflater, in, out []byte) error {
	flush, parameters := zlib.Flush(c.IntArg(9)), int(c.IntArg(10))
	var result zlib.Result
	var err error
	applied := true
	if parameters&1 != 0 {
		result, applied, err = z.SetParams(parameters>>3, zlib.Strategy(parameters>>1&3), in, out)
	} else {
		result, err = z.Deflate(in, out, flush)
	}
	if err != nil {
		return vm.Throwf(internalError, "stream error")
	}
	return c.Return(pack(result, !applied))
}
