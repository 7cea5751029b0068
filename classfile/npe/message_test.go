package npe_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/classfile"
	"jvmscope/classfile/classtest"
	"jvmscope/classfile/npe"
	"jvmscope/loader/jdk/jdktest"
)

const descriptor = "(LCases$Node;JLCases$Node;I)V"

// generate expands a symbol of a small grammar of statements (S), nodes (N)
// and indexes (I). At depth 0 it takes only the first, flat, productions.
func generate(random *rand.Rand, symbol rune, depth int) string {
	flat := map[rune][]string{
		'N': {"p", "p", "p", "q", "root", "root", "nothing", "field", "nil()", "new Node()"},
		'I': {"0", "1", "i", "index()", "(i + 1)", "i++"},
	}
	nested := map[rune][]string{
		'S': {"#N.none()", "#N.big = 1", "#N.big++", "i = #N.ints[#I]", "#N.ints[#I] = 1", "i = #N.ints.length", "#N.kids[#I] = #N"},
		'N': {
			"#N.self", "#N.self", "#N.next", "#N.kids[#I]", "#N.kids[1]", "#N.none()", "grid[#I][#I]", "((Node) (Object) #N)",
			`#N.me(1, "", null, null, null, null)`, "(yes ? #N : #N)", "(q = #N)", "(new Node[2])[#I]", "(#N.next = #N)",
		},
		'I': {"#N.zero", "#N.zeros[#I]", "#N.zeros.length"},
	}
	choices := nested[symbol]
	if symbol != 'S' && (depth == 0 || random.IntN(4) == 0 || symbol == 'I' && random.IntN(2) == 0) {
		choices = flat[symbol]
	}
	parts := strings.Split(choices[random.IntN(len(choices))], "#")
	for i := 1; i < len(parts); i++ {
		parts[i] = generate(random, rune(parts[i][0]), depth-1) + parts[i][1:]
	}
	return strings.Join(parts, "")
}

func TestMessagesEqualHotSpots(t *testing.T) {
	template, err := os.ReadFile("testdata/Cases.java")
	require.NoError(t, err)
	var generated strings.Builder
	random := rand.New(rand.NewPCG(1, 0))
	for i := range 600 {
		fmt.Fprintf(&generated, "void case%d(Node p, long gap, Node q, int i) { %s; }\n", i, generate(random, 'S', 1+i%7))
	}
	source := strings.Replace(string(template), "// generated cases", generated.String(), 1)

	for _, debugInfo := range []string{"-g", "-g:none"} {
		t.Run(debugInfo, func(t *testing.T) {
			t.Parallel()
			dir := jdktest.Compile(t, map[string]string{"Cases.java": source}, debugInfo)
			class, err := classfile.Parse(classtest.Read(t, os.DirFS(dir))["Cases"])
			require.NoError(t, err)
			result := jdktest.Java(t, "-Xint", "-cp", dir, "Cases")
			require.Greater(t, strings.Count(result.Stdout, "\n"), 400, result.Stderr)
			for line := range strings.Lines(result.Stdout) {
				// Java cannot tell the pc, so the message must be that of some instruction.
				name, want, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
				got := messages(class, class.Method(name, descriptor))
				if want == "" {
					assert.Equal(t, []string{`Cannot throw exception because "`}, got, "%s: none for the constructor", name)
				} else {
					assert.Contains(t, got, want, name)
				}
			}
		})
	}
}

func messages(class *classfile.Class, method *classfile.Method) []string {
	var all []string
	for in := range classfile.Instructions(method.Code.Bytecode) {
		if message := npe.Message(class, method, in.PC); message != "" {
			all = append(all, classfile.ToText(message))
		}
	}
	return all
}

func TestMessageIsForTheGivenInstruction(t *testing.T) {
	class, method := classtest.Assembly{
		Descriptor: "([[I)V", MaxStack: 2, MaxLocals: 2,
		Code: "aload_0 | iconst_2 | aaload | astore_1 | aload_1 | arraylength | return",
	}.Parse(t)
	for pc, want := range map[int]string{
		-1: "", 0: "", 7: "",
		2: `Cannot load from object array because "<parameter1>" is null`,
		5: `Cannot read the array length because "<local1>" is null`,
	} {
		assert.Equal(t, want, npe.Message(class, method, pc), "pc %d", pc)
	}
}

func TestIllTypedCodeGetsTheActionAlone(t *testing.T) {
	class, method := classtest.Assembly{Code: "pop | arraylength | goto 100"}.Parse(t)
	assert.Equal(t, "Cannot read the array length", npe.Message(class, method, 1))
}
