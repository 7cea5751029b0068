package zlib_test

import (
	"bytes"
	"compress/flate"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"jvmscope/loader/jdk/jdktest"
	"jvmscope/loader/jimage"
	"jvmscope/vm/zlib"
)

// BenchmarkClassFile packs and unpacks java.lang.String, beside compress/flate.
func BenchmarkClassFile(b *testing.B) {
	img, err := jimage.Open(jdktest.Find(b).Image())
	require.NoError(b, err)
	defer img.Close()
	class, _ := img.Find("java.base", "java/lang/String.class")
	packed, out := make([]byte, len(class)), make([]byte, len(class))
	measure := func(name string, work func() error) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(class)))
			for b.Loop() {
				require.NoError(b, work())
			}
		})
	}
	measure("deflate", func() error {
		z, _ := zlib.NewDeflater(zlib.DefaultLevel, zlib.DefaultStrategy, true)
		_, err := z.Deflate(class, packed, zlib.Finish)
		return err
	})
	measure("inflate", func() error {
		_, err := zlib.NewInflater(true).Inflate(packed, out)
		return err
	})
	measure("flate.Reader", func() error {
		_, err := io.ReadFull(flate.NewReader(bytes.NewReader(packed)), out)
		return err
	})
}
