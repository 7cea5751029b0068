package files

import (
	"maps"

	"jvmscope/vm"
)

// Natives returns the natives of this package.
func Natives() vm.Natives {
	all := vm.Natives{}
	for _, part := range []vm.Natives{
		streamNatives(), consoleNatives(), fileNatives(), channelNatives(), mappingNatives(), dispatcherNatives(), networkNatives(),
	} {
		maps.Copy(all, part)
	}
	return all
}

// nothing serves the natives that have no work here, such as those that only look up JNI field IDs.
func nothing(*vm.Call) error { return nil }

// always is a native with a fixed result.
func always(result vm.Value) vm.Native {
	return func(c *vm.Call) error { return c.Return(result) }
}

// Fixed results.
const (
	null = vm.Value(0)
	no   = vm.Value(0)
	yes  = vm.Value(1)
)

// endOfFile is what every kind of read returns at the end.
const endOfFile = -1

// returnLong ends a native with a long, unless getting it has failed.
func returnLong(c *vm.Call, result int64, err error) error {
	if err != nil {
		return err
	}
	return c.ReturnLong(result)
}

// returnInt ends a native with an int, unless getting it has failed.
func returnInt(c *vm.Call, result int32, err error) error {
	if err != nil {
		return err
	}
	return c.ReturnInt(result)
}

// orEnd turns the count of a read that got nothing into endOfFile.
func orEnd(count int) int32 {
	if count == 0 {
		return endOfFile
	}
	return int32(count)
}

// bytesOf makes a byte[], which is never null.
func bytesOf(c *vm.Call, text string) vm.Ref { return c.NewBytes(append([]byte{}, text...)) }

// bufferArg views the off-heap memory that an address in a slot and an int length after it describe.
func bufferArg(c *vm.Call, slot int, access vm.Access) ([]byte, error) {
	return c.Memory(0, c.LongArg(slot), int64(c.IntArg(slot+2)), access)
}
