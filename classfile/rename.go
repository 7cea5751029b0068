package classfile

import (
	"encoding/binary"
	"math"
	"slices"
)

// Renamed returns a copy of the class in which the this_class entry holds another name. Descriptors
// and other entries keep the old one, and so no longer mean this class.
func (c *Class) Renamed(name string) *Class {
	name = name[max(0, len(name)-math.MaxUint16):]
	renamed, pool := *c, &c.Pool
	// The name takes entry 0, which no class file can refer to, since the pool may be full.
	entry := append(binary.BigEndian.AppendUint16([]byte{byte(TagUtf8)}, uint16(len(name))), name...)
	reference := []byte{byte(TagClass), 0, 0}
	renamed.Name = name
	renamed.Pool = Pool{text: pool.text + string(reference) + string(entry), offsets: slices.Clone(pool.offsets)}
	renamed.Pool.offsets[c.ThisIndex] = uint32(len(pool.text))
	renamed.Pool.offsets[0] = uint32(len(pool.text) + len(reference))
	return &renamed
}
