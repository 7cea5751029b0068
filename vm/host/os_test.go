package host_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/loader/jdk/jdktest"
	"jvmscope/vm/host"
)

type request = host.Request

func newOS(tb testing.TB, config host.Config) *host.OS {
	tb.Helper()
	if config.Dir == "" {
		config.Dir = tb.TempDir()
	}
	h, err := host.NewOS(config)
	require.NoError(tb, err)
	tb.Cleanup(func() { assert.NoError(tb, h.Close()) })
	return h
}

func must(t *testing.T, h host.Host, req request) host.Reply {
	t.Helper()
	reply := h.Call(req)
	require.Zero(t, reply.Errno, "%s %s", req.Op, req.Path)
	return reply
}

func create(t *testing.T, h host.Host, path, text string) int32 {
	t.Helper()
	fd := int32(must(t, h, request{Op: host.OpOpen, Path: path, Flags: host.ReadWrite | host.Create, Mode: 0o666}).N)
	must(t, h, request{Op: host.OpWrite, FD: fd, Data: []byte(text)})
	return fd
}

func TestOpenFile(t *testing.T) {
	h := newOS(t, host.Config{})
	fd := create(t, h, "a", "hello")
	assert.Equal(t, []int32{3, 4}, []int32{fd, create(t, h, "b", "")})
	must(t, h, request{Op: host.OpPwrite, FD: fd, Data: []byte("p!!"), Offset: 3})
	must(t, h, request{Op: host.OpTruncate, FD: fd, Size: 5})
	must(t, h, request{Op: host.OpSync, FD: fd})
	assert.EqualValues(t, 1, must(t, h, request{Op: host.OpSeek, FD: fd, Offset: -4, Whence: io.SeekEnd}).N)
	assert.EqualValues(t, 4, must(t, h, request{Op: host.OpAvailable, FD: fd}).N)
	assert.Equal(t, "lp!", string(must(t, h, request{Op: host.OpPread, FD: fd, Offset: 2, Size: 9}).Data))
	assert.Equal(t, "elp!", string(must(t, h, request{Op: host.OpRead, FD: fd, Size: 9}).Data))
	assert.Empty(t, must(t, h, request{Op: host.OpRead, FD: fd, Size: 9}).Data)

	must(t, h, request{Op: host.OpFchmod, FD: fd, Mode: 0o640})
	must(t, h, request{Op: host.OpFsetTimes, FD: fd, Accessed: 1e9, Modified: 2e9})
	stat := must(t, h, request{Op: host.OpFstat, FD: fd}).Stat
	assert.Equal(t, []int64{host.TypeRegular | 0o640, 5, 2e9}, []int64{int64(stat.Mode), stat.Size, stat.Modified})

	must(t, h, request{Op: host.OpClose, FD: fd})
	assert.Equal(t, host.EBADF, h.Call(request{Op: host.OpRead, FD: fd}).Errno)
	assert.Equal(t, fd, create(t, h, "c", ""), "the lowest free descriptor")
	require.NoError(t, h.Close())
	assert.Equal(t, host.EBADF, h.Call(request{Op: host.OpSync, FD: fd}).Errno)
}

// A program must not be able to tell, by its own files, that it is in a sandbox.
func TestPathsBehaveAlikeInsideAndOutsideTheSandbox(t *testing.T) {
	for name, h := range map[string]host.Host{
		"os": newOS(t, host.Config{}), "sandbox": host.NewSandbox(newOS(t, host.Config{}), t.TempDir(), t.TempDir()),
	} {
		t.Run(name, func(t *testing.T) {
			for _, req := range []request{
				{Op: host.OpMkdir, Path: "d", Mode: 0o777}, {Op: host.OpMkdir, Path: "d/e", Mode: 0o777},
				{Op: host.OpSymlink, Path: "d/e", NewPath: "link"}, {Op: host.OpSymlink, Path: "loop", NewPath: "loop"},
			} {
				must(t, h, req)
			}
			create(t, h, "link/../old", "text")
			must(t, h, request{Op: host.OpLink, Path: "d/old", NewPath: "copy"})
			must(t, h, request{Op: host.OpRename, Path: "d/old", NewPath: "d/f"})
			must(t, h, request{Op: host.OpSetTimes, Path: "copy", Modified: 7e9})
			assert.EqualValues(t, 7e9, must(t, h, request{Op: host.OpStat, Path: "d/f"}).Stat.Modified)
			assert.Equal(t, "text", string(must(t, h, request{Op: host.OpReadFile, Path: "copy"}).Data))
			assert.ElementsMatch(t, []string{"e", "f"}, must(t, h, request{Op: host.OpList, Path: "d/"}).Names)
			assert.Equal(t, "d/e", must(t, h, request{Op: host.OpReadlink, Path: "link"}).Text)
			assert.True(t, must(t, h, request{Op: host.OpLstat, Path: "link"}).Stat.Is(host.TypeSymlink))
			assert.Positive(t, must(t, h, request{Op: host.OpSpace, Path: "."}).Space.Usable)
			dir := must(t, h, request{Op: host.OpFacts}).Facts.WorkDir
			assert.Equal(t, dir+"/d/f", must(t, h, request{Op: host.OpRealpath, Path: "link/../f"}).Text)

			for _, c := range []struct {
				req  request
				want string
			}{
				{request{Op: host.OpStat}, "No such file or directory"},
				{request{Op: host.OpAccess, Path: "none/../d"}, "No such file or directory"},
				{request{Op: host.OpStat, Path: "copy/"}, "Not a directory"},
				{request{Op: host.OpList, Path: "copy"}, "Not a directory"},
				{request{Op: host.OpOpen, Path: "d", Flags: host.NoFolder}, "Is a directory"},
				{request{Op: host.OpOpen, Path: "copy", Flags: host.Create | host.Exclusive}, "File exists"},
				{request{Op: host.OpOpen, Path: "link", Flags: host.NoFollow}, "Too many levels of symbolic links"},
				{request{Op: host.OpRealpath, Path: "loop"}, "Too many levels of symbolic links"},
				{request{Op: host.OpRemove, Path: "d"}, "Directory not empty"},
				{request{Op: host.OpRmdir, Path: "copy"}, "Not a directory"},
				{request{Op: host.OpReadlink, Path: "copy"}, "Invalid argument"},
			} {
				assert.EqualError(t, h.Call(c.req).Errno, c.want, "%s %s", c.req.Op, c.req.Path)
			}
			must(t, h, request{Op: host.OpUnlink, Path: "link"})
			must(t, h, request{Op: host.OpRemove, Path: "d/e"})
		})
	}
}

type untouchable struct{ t *testing.T }

func (u untouchable) Read([]byte) (int, error) {
	u.t.Error("stdin was read before the program asked")
	return 0, io.EOF
}

func TestOutputKeepsItsOrderAndLeavesStdinAlone(t *testing.T) {
	var both bytes.Buffer
	h := host.NewSeeded(newOS(t, host.Config{Stdin: untouchable{t}, Stdout: &both, Stderr: &both}), 1)
	must(t, h, request{Op: host.OpFacts})
	must(t, h, request{Op: host.OpIdle})
	for i, text := range []string{"a", "b", "c"} {
		must(t, h, request{Op: host.OpWrite, FD: int32(1 + i%2), Data: []byte(text)})
	}
	assert.Equal(t, "abc", both.String())
}

func TestStdinNeverBlocks(t *testing.T) {
	reader, writer := io.Pipe()
	h := newOS(t, host.Config{Stdin: reader})
	read, wait := request{Op: host.OpRead, Size: 2}, request{Op: host.OpIdle, Deadline: host.Forever, WakeOnStdin: true}
	assert.Equal(t, host.WouldBlock, h.Call(read).Errno)
	assert.Zero(t, must(t, h, request{Op: host.OpStdinReady}).N)

	cancel := make(chan struct{})
	go close(cancel)
	assert.Equal(t, host.Interrupted, h.Call(request{Op: host.OpIdle, Deadline: host.Forever, WakeOnStdin: true, Cancel: cancel}).Errno)

	_, err := io.WriteString(writer, "abc")
	require.NoError(t, err)
	assert.EqualValues(t, 1, must(t, h, wait).N)
	assert.Equal(t, "ab", string(must(t, h, read).Data))
	assert.EqualValues(t, 1, must(t, h, request{Op: host.OpAvailable}).N)
	assert.Equal(t, "c", string(must(t, h, read).Data))
	require.NoError(t, writer.Close())
	must(t, h, wait)
	assert.Empty(t, must(t, h, read).Data)
}

func TestStdinFromAFileIsAvailableAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "input")
	require.NoError(t, os.WriteFile(path, make([]byte, 100_000), 0o600))
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	assert.EqualValues(t, 100_000, must(t, newOS(t, host.Config{Stdin: file}), request{Op: host.OpAvailable}).N)
}

func TestIdleLastsUntilItsDeadline(t *testing.T) {
	h := newOS(t, host.Config{})
	deadline := must(t, h, request{Op: host.OpMonotonic}).N + int64(time.Millisecond)
	must(t, h, request{Op: host.OpIdle, Deadline: deadline})
	assert.GreaterOrEqual(t, must(t, h, request{Op: host.OpMonotonic}).N, deadline)
}

func TestFactsEqualJavas(t *testing.T) {
	for _, locale := range []string{"LC_ALL=C", "LC_ALL=C.UTF-8"} {
		f := must(t, newOS(t, host.Config{Env: []string{"LANG=zh_CN.GBK", locale}}), request{Op: host.OpFacts}).Facts
		java := jdktest.Command{Args: []string{"-XshowSettings:properties", "-version"}, Dir: f.WorkDir, Env: []string{locale}}.Run(t)
		for key, value := range map[string]string{
			"user.dir": f.WorkDir, "user.name": f.User, "user.home": f.Home, "java.io.tmpdir": f.TempDir, "os.name": f.OSName,
			"os.version": f.OSVersion, "os.arch": f.Arch, "user.language": f.Language, "user.country": f.Country, "file.encoding": f.Encoding,
		} {
			_, rest, _ := strings.Cut(java.Stderr, " "+key+" = ")
			want, _, _ := strings.Cut(rest, "\n")
			assert.Equal(t, want, value, key)
		}
	}
	f := must(t, newOS(t, host.Config{Env: []string{"LANG=zh_CN.utf8", "TZ=:Asia/Shanghai"}}), request{Op: host.OpFacts}).Facts
	assert.Equal(t, []string{"zh", "CN", "UTF-8", "Asia/Shanghai"}, []string{f.Language, f.Country, f.Encoding, f.TimeZone})
}
