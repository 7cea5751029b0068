package classfile_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/classfile"
	"jvmscope/classfile/classtest"
	"jvmscope/loader/jdk/jdktest"
)

func TestDecodingAgreesWithJavap(t *testing.T) {
	files := classtest.JDK(t)
	names := []string{"java/util/Arrays", "java/math/BigDecimal", "java/util/regex/Pattern", "java/lang/FdLibm$Pow"}
	var got []string
	for _, name := range names {
		class, err := classfile.Parse(files[name])
		require.NoError(t, err)
		for _, m := range class.Methods {
			if m.Code == nil {
				continue
			}
			for in := range classfile.Instructions(m.Code.Bytecode) {
				line := fmt.Sprintf("%d: %v", in.PC, in.Op)
				if in.Op.IsBranch() {
					line += fmt.Sprint(" ", in.Target)
				}
				got = append(got, line)
			}
		}
	}
	var want []string
	listing := jdktest.Command{Tool: "javap", Args: append([]string{"-c", "-p"}, names...)}.Run(t).Stdout
	for _, match := range regexp.MustCompile(`(?m)^ +(\d+: )(?:((?:if|goto)\w*) +(\d+)|([a-z]\w+))`).FindAllStringSubmatch(listing, -1) {
		if match[4] != "default" {
			want = append(want, strings.TrimSpace(match[1]+match[2]+strings.Replace(match[4], "iinc_w", "iinc", 1)+" "+match[3]))
		}
	}
	require.Greater(t, len(want), 10000)
	assert.Equal(t, want, got)
}

func TestDisassemble(t *testing.T) {
	c := sample(t, "p/Sample")
	var lines []string
	for in := range classfile.Instructions(c.Method("choose", "(I)I").Code.Bytecode) {
		lines = append(lines, c.Pool.Disassemble(in))
	}
	assert.Subset(t, lines, []string{
		"wide iinc 0, 1000", "iload_0", "tableswitch {1: 32, 2: 32, 3: 32, default: 40}", "multianewarray [[I, 2",
		"lookupswitch {-5: 68, 500: 74, default: 82}", "bipush -100", "newarray byte", "ldc2_w 1.0E-5d",
		"invokestatic java/lang/Math.abs:(D)D", "ldc -100000",
	})
}

func TestDecodeRefusesWhatIsNoInstruction(t *testing.T) {
	for code, want := range map[string]error{
		"":                 classfile.ErrCodeTruncated,
		"\xca":             classfile.ErrIllegalOpcode,
		"\x11\x00":         classfile.ErrCodeTruncated,
		"\xc4":             classfile.ErrCodeTruncated,
		"\xc4\x60\x00\x00": classfile.ErrIllegalWide,
		"\xab\x00\x00\x00\x00\x00\x00\x00\xff\xff\xff\xff":                 classfile.ErrIllegalSwitch,
		"\xab\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01":                 classfile.ErrCodeTruncated,
		"\xaa\x00\x00\x00\x00\x00\x00\x00\x80\x00\x00\x00\x7f\xff\xff\xff": classfile.ErrIllegalSwitch,
	} {
		_, err := classfile.Decode([]byte(code), 0)
		assert.Equal(t, want, err, "% x", code)
	}
}

func TestDecodeDoesNotAllocate(t *testing.T) {
	code, targets := sample(t, "p/Sample").Method("choose", "(I)I").Code.Bytecode, 0
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		targets = 0
		for in := range classfile.Instructions(code) {
			for range in.Targets() {
				targets++
			}
		}
	}))
	assert.Equal(t, 7, targets)
}

func TestOpcodeTable(t *testing.T) {
	type row struct {
		effect    string
		pop, push int
	}
	for op, want := range map[classfile.Opcode]row{
		classfile.OpIadd:     {"…, int, int → …, int", 2, 1},
		classfile.OpLshl:     {"…, long, int → …, long", 3, 2},
		classfile.OpDastore:  {"…, double[], index, double → …", 4, 0},
		classfile.OpDupX1:    {"…, a, b → …, b, a, b", 2, 3},
		classfile.OpGetfield: {"…, object → …, value", 1, classfile.Variable},
	} {
		assert.Equal(t, want, row{op.Info().Effect, op.Info().Pop, op.Info().Push})
	}
	for code := range 256 {
		op := classfile.Opcode(code)
		named, found := classfile.OpcodeNamed(op.String())
		assert.Equal(t, code <= 201, op.Defined())
		assert.Equal(t, op.Defined(), found && named == op)
	}
}

func TestDescriptors(t *testing.T) {
	const descriptor = "(J[[Ljava/lang/String;La)b;Z[D)[I"
	assert.Equal(t, []string{"J", "[[Ljava/lang/String;", "La)b;", "Z", "[D"}, slices.Collect(classfile.Parameters(descriptor)))
	assert.Equal(t, []classfile.Kind("JLLZL"), classfile.ParameterKinds(descriptor))
	assert.Equal(t, 6, classfile.ArgumentSlots(descriptor))
	assert.Equal(t, classfile.Reference, classfile.ReturnKind(descriptor))
	assert.Equal(t, "int[] m(long, java.lang.String[][], a)b, boolean, double[])", classfile.JavaMethod("m", descriptor))
	assert.Equal(t, "void m()", classfile.JavaMethod("m", "()V"))
	assert.Equal(t, []string{"a/b", ""}, []string{classfile.PackageOf("a/b/C"), classfile.PackageOf("C")})
}

func TestModifiedUTF8(t *testing.T) {
	assert.Equal(t, "\xc0\x80\xed\xa0\xbd\xed\xb8\x80", classfile.FromText("\x00😀"))
	assert.Equal(t, "é\xc0\x80\xed\xa0\xbd\uFFFD", classfile.FromText("é\xc0\x80\xed\xa0\xbd\xff"), "what is modified already stays")
	assert.Equal(t, "\uFFFDx", classfile.ToText("\xed\xa0\xbdx"))
	var every []uint16
	for char := range 1 << 16 {
		every = append(every, uint16(char))
	}
	assert.Equal(t, every, classfile.ToUTF16(classfile.FromUTF16(every)))
}
