package host

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func worldIn(t *testing.T, dir string) *OS {
	t.Helper()
	world, err := NewOS(Config{Dir: dir})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, world.Close()) })
	return world
}

func TestAResumedRunKeepsItsFilesAndItsClock(t *testing.T) {
	dir := t.TempDir()
	first := NewHurried(worldIn(t, dir), func() {})
	first.Skip(true)
	var situation Situation
	call := func(req Request) Reply {
		reply := first.Call(req)
		situation.Note(&req, &reply)
		return reply
	}
	open := func(name string) int32 {
		return int32(call(Request{Op: OpOpen, Path: name, Flags: ReadWrite | Create | Truncate, Mode: 0o600}).N)
	}
	closed, gone, kept := open("closed"), open("gone"), open("kept")
	call(Request{Op: OpWrite, FD: kept, Data: []byte("abc")})
	call(Request{Op: OpClose, FD: closed})
	tomorrow := call(Request{Op: OpMonotonic}).N + int64(24*time.Hour)
	call(Request{Op: OpIdle, Deadline: tomorrow})
	require.GreaterOrEqual(t, call(Request{Op: OpMonotonic}).N, tomorrow)
	call(Request{Op: OpRemove, Path: "gone"})

	resumed := NewResumed(worldIn(t, dir), situation.Clone())
	assert.GreaterOrEqual(t, resumed.Call(Request{Op: OpMonotonic}).N, tomorrow)
	assert.Zero(t, resumed.Call(Request{Op: OpIdle, Deadline: tomorrow}).Errno)
	assert.EqualValues(t, closed, resumed.Call(Request{Op: OpOpen, Path: "kept"}).N)
	assert.Equal(t, EBADF, resumed.Call(Request{Op: OpRead, FD: gone, Size: 1}).Errno)
	resumed.Call(Request{Op: OpWrite, FD: kept, Data: []byte("d")})
	assert.Equal(t, "abcd", string(resumed.Call(Request{Op: OpRead, FD: closed, Size: 9}).Data))
}

func TestAnUntouchedWorldCanOnlyBeRead(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "file"), []byte("text"), 0o600))
	world := Untouched{worldIn(t, dir)}
	fd := int32(world.Call(Request{Op: OpOpen, Path: "file"}).N)
	before := world.Call(Request{Op: OpStat, Path: "file"}).Stat
	for op := OpOpen; op < opCount; op++ {
		if op != OpClose {
			world.Call(Request{Op: op, FD: fd, Path: "file", NewPath: "other", Flags: WriteOnly | Truncate, Data: []byte("x")})
		}
	}
	after := world.Call(Request{Op: OpStat, Path: "file"}).Stat
	after.Accessed = before.Accessed
	assert.Equal(t, before, after)
	assert.Equal(t, []string{"file"}, world.Call(Request{Op: OpList, Path: "."}).Names)
}

func TestAKeyboardHandsOverLinesAndThenTheEnd(t *testing.T) {
	keyboard, buffer := NewKeyboard(), make([]byte, 9)
	keyboard.Type("a\nbc")
	keyboard.End()
	keyboard.Type("late")
	n, err := keyboard.Read(buffer)
	require.NoError(t, err)
	assert.Equal(t, "a\n", string(buffer[:n]))
	rest, err := io.ReadAll(keyboard)
	require.NoError(t, err)
	assert.Equal(t, "bc", string(rest))
}
