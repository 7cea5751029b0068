package host_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/vm/host"
)

// newSandbox lays out a scratch folder, a JDK and a private file side by side.
func newSandbox(t *testing.T) (h host.Host, parent string) {
	t.Helper()
	parent = t.TempDir()
	require.NoError(t, os.CopyFS(parent, fstest.MapFS{"scratch/notes": {}, "jdk/release": {Data: []byte("17")}, "private": {}}))
	return host.NewSandbox(newOS(t, host.Config{Dir: parent}), filepath.Join(parent, "scratch"), filepath.Join(parent, "jdk")), parent
}

func TestSandboxReachesNothingOutside(t *testing.T) {
	h, parent := newSandbox(t)
	private := filepath.Join(parent, "private")
	must(t, h, request{Op: host.OpSymlink, Path: "..", NewPath: "up"})
	must(t, h, request{Op: host.OpSymlink, Path: private, NewPath: "absolute"})
	require.NoError(t, os.Symlink("../private", filepath.Join(parent, "scratch", "shipped")))

	for _, path := range []string{private, "../private", "up/private", "absolute", "shipped", "/jdk/../private", parent + "/jdk/../private"} {
		for _, op := range []host.Op{host.OpOpen, host.OpStat, host.OpAccess, host.OpReadFile, host.OpRealpath} {
			assert.Equal(t, host.ENOENT, h.Call(request{Op: op, Path: path}).Errno, "%s %s", op, path)
		}
		assert.Equal(t, host.EACCES, h.Call(request{Op: host.OpOpen, Path: path, Flags: host.WriteOnly | host.Create}).Errno, path)
		assert.Equal(t, host.EACCES, h.Call(request{Op: host.OpChmod, Path: path}).Errno, path)
	}
	assert.Equal(t, host.EACCES, h.Call(request{Op: host.OpRename, Path: "notes", NewPath: "up/moved"}).Errno)
	assert.Equal(t, host.EACCES, h.Call(request{Op: host.OpLink, Path: "up/private", NewPath: "mine"}).Errno)
	assert.Equal(t, host.EEXIST, h.Call(request{Op: host.OpRmdir, Path: "."}).Errno)
}

func TestSandboxKeepsTheJDKReadOnly(t *testing.T) {
	h, parent := newSandbox(t)
	for _, home := range []string{host.JDKDir, filepath.Join(parent, "jdk")} {
		path := home + "/release"
		assert.Equal(t, "17", string(must(t, h, request{Op: host.OpReadFile, Path: path}).Data))
		fd := int32(must(t, h, request{Op: host.OpOpen, Path: path}).N)
		for _, req := range []request{
			{Op: host.OpOpen, Flags: host.Truncate}, {Op: host.OpOpen, Flags: host.ReadWrite}, {Op: host.OpRemove}, {Op: host.OpChmod},
			{Op: host.OpLink, NewPath: "mine"}, {Op: host.OpRename, NewPath: "mine"}, {Op: host.OpSetTimes}, {Op: host.OpFchmod}, {Op: host.OpFsetTimes},
		} {
			req.Path, req.FD = path, fd
			assert.Equal(t, host.EROFS, h.Call(req).Errno, req.Op)
		}
	}
}

func TestSandboxesLookAlike(t *testing.T) {
	a, _ := newSandbox(t)
	b, _ := newSandbox(t)
	for _, req := range []request{{Op: host.OpEnviron}, {Op: host.OpFacts}, {Op: host.OpStat, Path: "notes"}, {Op: host.OpRealpath, Path: "notes"}} {
		assert.Equal(t, must(t, a, req), must(t, b, req))
	}
}

func TestSandboxLimitsWrites(t *testing.T) {
	h, _ := newSandbox(t)
	assert.Equal(t, host.ENOSPC, h.Call(request{Op: host.OpTruncate, FD: create(t, h, "big", ""), Size: host.MaxSandboxWrites + 1}).Errno)
}
