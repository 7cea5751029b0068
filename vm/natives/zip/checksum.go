package zip

import (
	"encoding"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"

	"jvmscope/vm"
)

// checksum carries a sum on over more data.
type checksum func(sum uint32, data []byte) uint32

func updateCRC32(sum uint32, data []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, data) }

// updateAdler32 resumes through the digest's saved form, which is a tag and the sum. Neither call can fail.
func updateAdler32(sum uint32, data []byte) uint32 {
	digest := adler32.New()
	_ = digest.(encoding.BinaryUnmarshaler).UnmarshalBinary(binary.BigEndian.AppendUint32([]byte("adl\x01"), sum))
	_, _ = digest.Write(data)
	return digest.Sum32()
}

func sumByte(update checksum) vm.Native {
	return func(c *vm.Call) error {
		return c.ReturnInt(int32(update(uint32(c.IntArg(0)), []byte{byte(c.IntArg(1))})))
	}
}

func sum(update checksum, source place) vm.Native {
	return func(c *vm.Call) error {
		data, err := source(c, 1, vm.Reading)
		if err != nil {
			return err
		}
		return c.ReturnInt(int32(update(uint32(c.IntArg(0)), data)))
	}
}
