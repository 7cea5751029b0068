package verify_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jvmscope/classfile/classtest"
	"jvmscope/loader/jdk/jdktest"
)

// subject is a class file to be defined and linked.
type subject struct {
	label, name string
	data        []byte
}

// outcome is the error, if any, and the names that the loader was asked for.
type outcome struct {
	verdict string
	asked   []string
}

// differInFarJump reports whether both refuse a jump of more than 64K, which only the later updates of JDK 17 name as such.
func differInFarJump(got, want outcome) bool {
	return strings.HasPrefix(got.verdict, "java.lang.VerifyError: Illegal target of jump or branch (") &&
		strings.HasPrefix(want.verdict, "java.lang.VerifyError: Expecting a stackmap frame at branch target")
}

// askHotSpot links each subject on the real JVM, with others on its class path.
func askHotSpot(t *testing.T, others classtest.Files, subjects []subject) []outcome {
	t.Helper()
	var input []byte
	number := func(n int) { input = binary.BigEndian.AppendUint32(input, uint32(n)) }
	file := func(name string, data []byte) {
		for _, part := range [][]byte{[]byte(name), data} {
			number(len(part))
			input = append(input, part...)
		}
	}
	number(len(others))
	for name, data := range others {
		file(name, data)
	}
	number(len(subjects))
	for _, s := range subjects {
		file(s.name, s.data)
	}

	dir := t.TempDir()
	classes := jdktest.CompileFiles(t, []string{"testdata/Oracle.java"})
	args := []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classes, "Oracle", "report"}
	result := jdktest.Command{Args: args, Stdin: string(input), Dir: dir}.Run(t)
	require.Zero(t, result.Exit, result.Stdout+result.Stderr)
	report, err := os.ReadFile(filepath.Join(dir, "report"))
	require.NoError(t, err)

	parts := strings.Split(string(report), "\x00")
	require.Len(t, parts, 2*len(subjects)+1)
	outcomes := make([]outcome, len(subjects))
	for i := range outcomes {
		outcomes[i] = outcome{parts[2*i], strings.Fields(parts[2*i+1])}
	}
	return outcomes
}

// link does here what the oracle does. The class is nil if it was not defined.
func link(jdk *testLoader, others classtest.Files, s subject) (*testClass, outcome) {
	loader := newLoader(jdk, others)
	class, err := loader.define(s.name, s.data)
	if err == nil {
		err = class.link()
	}
	o := outcome{asked: strings.Fields(strings.Join(loader.asked, " "))}
	if err != nil {
		o.verdict = err.Error()
	}
	return class, o
}

func jdkLoader(tb testing.TB) *testLoader {
	tb.Helper()
	loader := newLoader(nil, classtest.JDK(tb))
	loader.trusted = true
	return loader
}
