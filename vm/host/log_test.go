package host_test

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/vm/host"
)

func TestPlayerRepeatsRepliesFromAnyIndex(t *testing.T) {
	var output bytes.Buffer
	recorder := host.NewRecorder(newOS(t, host.Config{Stdout: &output}), 0)
	random := rand.New(rand.NewPCG(3, 0))
	kinds := []request{
		{Op: host.OpWallClock}, {Op: host.OpMonotonic}, {Op: host.OpEntropy}, {Op: host.OpStat, Path: "none"}, {Op: host.OpStat, Path: "."},
		{Op: host.OpWrite, FD: host.Stdout, Data: []byte("x")}, {Op: host.OpPread, FD: create(t, recorder, "f", "abcdef"), Size: 2},
	}
	start := recorder.Index()
	var requests []request
	var replies []host.Reply
	for range 7000 {
		req := kinds[random.IntN(len(kinds))]
		req.Offset = random.Int64N(5)
		reply := recorder.Call(req)
		reply.Data = bytes.Clone(reply.Data)
		requests, replies = append(requests, req), append(replies, reply)
	}
	written, player := output.Len(), host.NewPlayer(recorder.Log(), 0)
	for range 20 {
		from := random.IntN(len(requests))
		player.SetIndex(start + int64(from))
		for i := from; i < min(from+2500, len(requests)); i++ {
			require.Equal(t, replies[i], player.Call(requests[i]))
		}
	}
	assert.Equal(t, written, output.Len(), "a replay writes nothing")
}

func TestPlayerFollowsARunningRecorder(t *testing.T) {
	const calls = 20_000
	recorder := host.NewRecorder(host.NewSeeded(newOS(t, host.Config{}), 1), 0)
	player := host.NewPlayer(recorder.Log(), 0)
	go func() {
		for tick := range uint64(calls) {
			recorder.Call(request{Op: host.OpWallClock, Tick: tick})
		}
	}()
	for player.Index() < calls {
		want := host.SeededEpoch + player.Index()*host.NanosPerTick
		if reply := player.Call(request{Op: host.OpWallClock}); reply.Errno == host.EndOfLog {
			runtime.Gosched()
		} else {
			require.Equal(t, want, reply.N)
		}
	}
	assert.Less(t, recorder.Log().Size(), int64(3*calls), "bytes")
}

func TestPlayerReportsDivergence(t *testing.T) {
	recorder := host.NewRecorder(newOS(t, host.Config{}), 0)
	recorder.Call(request{Op: host.OpEntropy})
	player := host.NewPlayer(recorder.Log(), 0)
	assert.Equal(t, host.Diverged, player.Call(request{Op: host.OpReadFile, Tick: 8}).Errno)
	assert.ErrorIs(t, player.Err(), host.Diverged)
	assert.ErrorContains(t, player.Err(), "call 0 asks for read file at tick 8, but entropy was recorded")
}

func TestRunOutlivesAFullLog(t *testing.T) {
	var lines strings.Builder
	for i := range 1000 {
		lines.WriteString(strconv.Itoa(1000 + i))
	}
	recorder, read := host.NewRecorder(newOS(t, host.Config{Stdin: strings.NewReader(lines.String())}), 10_000), request{Op: host.OpRead, Size: 4}
	for i := range 1000 {
		require.Equal(t, strconv.Itoa(1000+i), string(must(t, recorder, read).Data))
	}
	log := recorder.Log()
	assert.True(t, log.Full())
	assert.LessOrEqual(t, log.Size(), int64(10_000))
	assert.Equal(t, host.EndOfLog, host.NewPlayer(log, log.Len()).Call(read).Errno)
}

func BenchmarkRecordedClock(b *testing.B) {
	recorder := host.NewRecorder(host.NewSeeded(newOS(b, host.Config{}), 1), 0)
	for tick := uint64(0); b.Loop(); tick++ {
		recorder.Call(request{Op: host.OpMonotonic, Tick: tick})
	}
	b.ReportMetric(float64(recorder.Log().Size())/float64(b.N), "B/entry")
}
