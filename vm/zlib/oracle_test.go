package zlib_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jvmscope/loader/jdk/jdktest"
	"jvmscope/vm/zlib"
)

// script notes each call and its outcome, for java to repeat.
type script struct {
	*rand.Rand
	t               *testing.T
	calls, outcomes []string
}

func newScript(t *testing.T) *script { return &script{Rand: rand.New(rand.NewPCG(1951, 0)), t: t} }

func (s *script) note(outcome string, call ...any) {
	s.calls, s.outcomes = append(s.calls, fmt.Sprintln(call...)), append(s.outcomes, outcome)
}

func (s *script) noteBytes(call string, data []byte, err error) {
	s.note(map[bool]string{true: "ok", false: "refused"}[err == nil], call, base64.StdEncoding.EncodeToString(data), "")
}

func report(result zlib.Result, out []byte, adler uint32, err error) string {
	ending := fmt.Sprint(result.Finished, result.NeedsDictionary, int32(adler))
	if err != nil {
		ending = err.Error()
	}
	return fmt.Sprintf("%d %d %d %s", result.Read, result.Written, crc32.ChecksumIEEE(out[:result.Written]), ending)
}

func (s *script) compareWithJava() {
	classes := jdktest.CompileFiles(s.t, []string{"testdata/Oracle.java"})
	java := jdktest.Command{Args: []string{"-cp", classes, "Oracle"}, Stdin: strings.Join(s.calls, "")}.Run(s.t)
	outcomes := strings.Split(java.Stdout, "\n")
	for i, ours := range s.outcomes {
		require.Equal(s.t, outcomes[i], ours, "call %d, the last of %.40q\n%s", i, s.calls[max(i-12, 0):i+1], java.Stderr)
	}
}

// size is spread evenly over the orders of magnitude.
func (s *script) size(maxBits int) int { return s.IntN(1 << s.IntN(maxBits+1)) }

// text mixes noise, runs, repeats, and bytes so unevenly frequent that codes reach their longest.
func (s *script) text(size int) []byte {
	text, usual := []byte{0}, s.IntN(5)
	for len(text) < size {
		kind, length, from := usual, s.size(10), len(text)-1-s.size(16)%len(text)
		if s.IntN(4) == 0 {
			kind = s.IntN(5)
		}
		for i := range length {
			text = append(text, [...]byte{
				byte(s.Uint32()), byte(from), text[from+i], 'a' + byte(s.IntN(4)), byte(bits.TrailingZeros32(s.Uint32())<<3 + s.IntN(8)),
			}[kind])
		}
	}
	return text[:size]
}

// deflate compresses in pieces, with flushes and changes of level, and goes on in a clone now and then.
func (s *script) deflate(text, dictionary []byte, raw bool) (packed []byte) {
	level, strategy, pending := s.IntN(11)-1, zlib.DefaultStrategy, false
	z, err := zlib.NewDeflater(level, strategy, raw)
	require.NoError(s.t, err)
	s.note("ok", "deflater", level, raw)
	s.noteBytes("data", text, nil)
	if dictionary != nil {
		s.noteBytes("deflater-dictionary", dictionary, z.SetDictionary(dictionary))
	}
	inBits, outBits, calm, flush := 12+s.IntN(8), 10+s.IntN(9), 4+s.size(12), zlib.NoFlush
	for result := (zlib.Result{}); !result.Finished; {
		in, out := text[:min(s.size(inBits), len(text))], make([]byte, s.size(outBits))
		switch chance := s.IntN(calm); {
		case flush == zlib.Finish || len(in) == len(text) && !pending:
			in, flush = text, zlib.Finish
		case chance == 0:
			flush = zlib.SyncFlush + zlib.Flush(s.IntN(2))
		case chance == 1:
			newLevel, newStrategy := s.IntN(10), zlib.Strategy(s.IntN(3))
			pending, level, strategy = pending || newLevel != level || newStrategy != strategy, newLevel, newStrategy
			s.note("ok", "params", level, strategy)
		default:
			flush = zlib.NoFlush
		}
		if pending {
			var applied bool
			result, applied, err = z.SetParams(level, strategy, in, out)
			pending = !applied
		} else {
			result, err = z.Deflate(in, out, flush)
		}
		s.note(report(result, out, z.Adler(), err), "deflate", len(in), len(out), flush)
		text, packed = text[result.Read:], append(packed, out[:result.Written]...)
		if original := z; s.IntN(200) == 0 {
			z = z.Clone()
			_, err = original.Deflate([]byte("spoil what the two may share"), make([]byte, 1<<17), zlib.Finish)
			require.NoError(s.t, err)
		}
	}
	return packed
}

// inflate decompresses in pieces, until the stream ends, fails or runs dry.
func (s *script) inflate(packed, dictionary []byte, raw bool) (text []byte, err error) {
	z := zlib.NewInflater(raw)
	s.note("ok", "inflater", raw)
	s.noteBytes("data", packed, nil)
	inBits, outBits := bits.Len(uint(len(packed)))/2+1+s.IntN(10), 10+s.IntN(9)
	for result := (zlib.Result{NeedsDictionary: raw && dictionary != nil}); !result.Finished && err == nil; {
		if result.NeedsDictionary {
			err = z.SetDictionary(dictionary)
			if s.noteBytes("inflater-dictionary", dictionary, err); err != nil {
				break
			}
		}
		in, out := packed[:min(s.size(inBits), len(packed))], make([]byte, s.size(outBits))
		result, err = z.Inflate(in, out)
		s.note(report(result, out, z.Adler(), err), "inflate", len(in), len(out))
		if packed, text = packed[result.Read:], append(text, out[:result.Written]...); len(packed) == 0 && result.Written < len(out) {
			break
		}
		if original := z; s.IntN(20) == 0 {
			z = z.Clone()
			original.Reset()
			_ = original.SetDictionary(packed) // spoils what the two may share
		}
	}
	return text, err
}

func TestEveryCallDoesWhatJavasDoes(t *testing.T) {
	s := newScript(t)
	for i := range 150 {
		text, raw := s.text(s.size(19)+i%2*s.IntN(150_000)), s.IntN(2) == 0
		var dictionary []byte
		if s.IntN(4) == 0 {
			dictionary = append(s.text(s.size(17)), text[:min(len(text), 300)]...)
		}
		packed := append(s.deflate(text, dictionary, raw), "what follows"...)
		unpacked, err := s.inflate(packed, dictionary, raw)
		require.NoError(t, err)
		require.True(t, bytes.Equal(text, unpacked))
	}
	s.compareWithJava()
}

func TestHeaderThatFillsTheOutputStopsAFlush(t *testing.T) {
	z, err := zlib.NewDeflater(5, zlib.DefaultStrategy, false)
	require.NoError(t, err)
	result, err := z.Deflate(make([]byte, 97), make([]byte, 2), zlib.SyncFlush)
	require.NoError(t, err)
	require.Equal(t, zlib.Result{Read: 97, Written: 2}, result)
	result, err = z.Deflate(nil, make([]byte, 100), zlib.NoFlush)
	require.NoError(t, err)
	require.Zero(t, result.Written)
}

func TestMisuseIsRefused(t *testing.T) {
	_, err := zlib.NewDeflater(10, zlib.DefaultStrategy, false)
	require.ErrorIs(t, err, zlib.ErrParameter)
	z, err := zlib.NewDeflater(zlib.DefaultLevel, zlib.DefaultStrategy, false)
	require.NoError(t, err)
	_, err = z.Deflate(nil, make([]byte, 100), zlib.Finish)
	require.NoError(t, err)
	require.ErrorIs(t, z.SetDictionary([]byte("late")), zlib.ErrDictionary)
	_, err = z.Deflate(nil, make([]byte, 100), zlib.NoFlush)
	require.ErrorIs(t, err, zlib.ErrFinishing)
}

func TestDamageIsReportedAsJavaReportsIt(t *testing.T) {
	s, messages := newScript(t), map[string]bool{}
	for range 100 {
		raw := s.IntN(2) == 0
		intact := s.deflate(s.text(s.size(12)), nil, raw)
		for range 50 {
			packed := bytes.Clone(intact)
			packed[s.size(8)%len(packed)] ^= 1 << s.IntN(8)
			if !raw && s.IntN(2) == 0 { // mend the check of the header
				packed[1] &^= 31
				packed[1] += byte(30 - (int(packed[0])<<8+int(packed[1])+30)%31)
			}
			if _, err := s.inflate(packed, nil, raw); err != nil {
				messages[err.Error()] = true
			}
		}
	}
	s.compareWithJava()
	require.Len(t, messages, 16, "every message of zlib's, and a refused dictionary")
}
