package heap

import (
	"encoding/binary"

	"jvmscope/classfile"
	"jvmscope/loader"
)

// Load reads a value of a kind from the start of bytes, and widens it as the operand stack does.
func Load(kind classfile.Kind, bytes []byte) uint64 {
	switch kind {
	case classfile.Boolean:
		return uint64(min(bytes[0], 1))
	case classfile.Byte:
		return uint64(uint32(int8(bytes[0])))
	case classfile.Char:
		return uint64(binary.LittleEndian.Uint16(bytes))
	case classfile.Short:
		return uint64(uint32(int16(binary.LittleEndian.Uint16(bytes))))
	case classfile.Long, classfile.Double:
		return binary.LittleEndian.Uint64(bytes)
	default:
		return uint64(binary.LittleEndian.Uint32(bytes))
	}
}

// Store is the inverse of Load.
func Store(kind classfile.Kind, bytes []byte, v uint64) {
	switch loader.SizeOf(kind) {
	case 1:
		bytes[0] = byte(v)
	case 2:
		binary.LittleEndian.PutUint16(bytes, uint16(v))
	case 4:
		binary.LittleEndian.PutUint32(bytes, uint32(v))
	default:
		binary.LittleEndian.PutUint64(bytes, v)
	}
}

// CompareAndSwap stores replacement if it finds the expected value.
func CompareAndSwap(kind classfile.Kind, bytes []byte, expected, replacement uint64) (found uint64, swapped bool) {
	found = Load(kind, bytes)
	if unusedBits := 64 - 8*loader.SizeOf(kind); (found^expected)<<unusedBits != 0 {
		return found, false
	}
	Store(kind, bytes, replacement)
	return found, true
}
