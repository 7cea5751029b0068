package jit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// support is what all generated programs share. Its driver calls each one many times with tame
// arguments, so that it is compiled for those, and then with wild ones, so that the guesses fail.
const support = `
class Node {
	int i; long j; double d; byte b; char c; Node next; int[] data;
	Node(int i) { this.i = i; }
	synchronized int bump(int by) { return i += by; }
	synchronized int fail(int by) { return i / by; }
}
interface Shape { int area(int x); }
class Square implements Shape { public int area(int x) { return x * x; } }
class Strip extends Square { public int area(int x) { return x + 100 / (x & 15); } }
class Dot implements Shape { public int area(int x) { return 1; } }
class Oops extends RuntimeException { int code; Oops(int code) { super(null, null, false, false); this.code = code; } }
interface Program { long run(int a, int b, long c, double d, Shape s, Node n, int[] v); }
class Main {
	static long fold(Node n, int depth) {
		return n == null || depth == 0 ? 1 : n.i + 3 * n.j + Double.doubleToLongBits(n.d) + n.b + n.c + java.util.Arrays.hashCode(n.data) + 7 * fold(n.next, depth - 1);
	}
	public static void main(String[] names) throws Exception {
		int[] wild = {0, -1, 1, 15, 64, 255, -128, 65536, Integer.MAX_VALUE, Integer.MIN_VALUE};
		for (String name : names) {
			Program p = (Program) Class.forName(name).getDeclaredConstructor().newInstance();
			long sum = 0;
			for (int round = 0; round < 240; round++) {
				boolean tame = round < 80 || round >= 100 && round < 200;
				int a = tame ? 1 + round % 5 : wild[round % 10], b = tame ? 2 + round % 3 : wild[round / 2 % 10];
				Shape s = tame && round < 80 || round % 3 == 0 ? new Square() : tame || round % 3 == 1 ? new Dot() : new Strip();
				Node n = tame || round % 4 != 0 ? new Node(a) : null;
				int[] v = new int[tame ? 8 : round % 9];
				try {
					sum = sum * 31 + p.run(a, b, (long) a * b * 77, tame ? a / 4.0 : a / (double) b, s, n, v);
				} catch (RuntimeException e) {
					sum = sum * 31 + e.getClass().getName().hashCode() + (e.getStackTrace().length > 0 ? e.getStackTrace()[0].getLineNumber() : 0);
				}
				sum += fold(n, 3) + java.util.Arrays.hashCode(v) + (n != null && Thread.holdsLock(n) ? 1 : 0);
			}
			System.out.println(name + " " + sum);
		}
	}
}`

// generator writes one random Java class that always ends, and compiles whatever it picks.
type generator struct {
	*rand.Rand
	text      strings.Builder
	variables map[string][]string // those that can be assigned, by type
	counters  []string            // of the loops around
	names     int
	callable  int // how many methods there are to call
	calls     int // how many more calls this method may make
}

const parameters = "int a, int b, long c, double d, Shape s, Node n, int[] v"

func generate(name string, seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	fmt.Fprintf(&g.text, "class %s implements Program {\n", name)
	g.text.WriteString("static int si; static long sj; static volatile int shared; static Node kept; static final int[] TABLE = {3, 1, 4, 1, 5, 9, 2, 6};\n")
	g.text.WriteString("int fi; double fd; byte[] bytes = new byte[8]; Object[] things = new Node[4];\n")
	for methods := 2 + g.IntN(4); g.callable < methods; g.callable++ {
		g.method()
	}
	fmt.Fprintf(&g.text, "public long run(%s) { return m%d(a, b, c, d, s, n, v) + si + sj + fi + bytes[1] + Double.doubleToLongBits(fd) + Main.fold(kept, 3); }\n}\n",
		parameters, g.callable-1)
	return g.text.String()
}

func (g *generator) method() {
	g.variables = map[string][]string{"int": {"a", "b"}, "long": {"c"}, "double": {"d"}, "Node": {"n"}, "int[]": {"v"}, "Shape": {"s"}}
	g.calls = 3
	fmt.Fprintf(&g.text, "%s long m%d(%s) {\n", g.pick("", "", "private", "final", "synchronized"), g.callable, parameters)
	for range 1 + g.IntN(7) {
		g.statement(3)
	}
	fmt.Fprintf(&g.text, "return %s + %s + %s;\n}\n", g.expression("int", 1), g.expression("long", 1), g.expression("int", 0))
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// forms gives the shapes of each type's expressions. A hole, such as <int>, takes a smaller one.
var forms = map[string][]string{
	"int": {
		"(<int> <op> <int>)", "(<int> <op> <int>)", "(<int> <shift> <int>)", "(<int> / <int>)", "(<int> % <int>)", "(<int> / 7)", "(-<int>)",
		"((int) <long>)", "((int) <double>)", "((int) (float) <double>)", "((int) (byte) <int>)", "((int) (char) <int>)", "((int) (short) <int>)",
		"(<boolean> ? <int> : <int>)", "<int[]>[<index>]", "<int[]>.length", "((int) bytes[<index>])", "<Node>.i", "(<Node>.b + <Node>.c)",
		"<Shape>.area(<int>)", "<Node>.bump(<int>)", "<Node>.fail(<int>)", "Math.max(<int>, <int>)", "Long.compare(<long>, <long>)",
		`("" + <int> + '.' + <long>).length()`, "Integer.valueOf(<int>).hashCode()", "((Node) things[<int> & 3]).i", "Float.floatToIntBits((float) <double> * 3f)",
	},
	"long": {
		"(<long> <op> <long>)", "(<long> <shift> <int>)", "(<long> / <long>)", "(<long> % 1000L)", "((long) <int>)", "((long) <double>)",
		"<Node>.j", "Double.doubleToLongBits(<double>)", "(<boolean> ? <long> : <long>)", "<call>", "<call>", "<call>",
	},
	"double": {"(<double> + <double>)", "(<double> * <double>)", "(<double> / <double>)", "(<double> % <double>)", "((double) <int>)", "((double) <long>)", "Math.sqrt(<double>)", "(-<double>)", "<Node>.d"},
	"boolean": {
		"(<int> <compare> <int>)", "(<int> <compare> <int>)", "(<long> <compare> <long>)", "(<double> <compare> <double>)", "((float) <double> <compare> 1f)",
		"(<boolean> && <boolean>)", "(<boolean> || <boolean>)", "(!<boolean>)", "(<Node> == <Node>)", "(<Node> != null)", "(<Shape> instanceof Square)", "(a > 5)",
	},
	"Node":  {"(new Node(<int>))", "(new Node(<int>))", "(<boolean> ? <Node> : <Node>)", "<Node>.next", "<Node>", "<Node>"},
	"int[]": {"(new int[] {<int>, <int>, 3, 4, 5, 6, 7, 8})", "(new int[8])", "(new int[<int> % 12])", "<int[]>.clone()", "<int[]>", "(new int[2][8])[<int> & 1]"},
	"Shape": {"((Shape) new Dot())", "((Shape) x -> x + 2)", "((Shape) (Square) <Shape>)", "<Shape>", "(<boolean> ? <Shape> : new Square())"},
}

var leaves = map[string][]string{
	"int":     {"0", "1", "2", "7", "(-1)", "31", "1000003", "si", "fi", "shared", "TABLE[2]"},
	"long":    {"0L", "1L", "(-1L)", "0x123456789L", "sj"},
	"double":  {"0.0", "1.5", "(-2.25)", "1e18", "fd"},
	"boolean": {"(a < b)", "(a == 3)", "(b >= 0)", "(si > fi)"},
	"op":      {"+", "+", "-", "*", "&", "|", "^"},
	"shift":   {"<<", ">>", ">>>"},
	"compare": {"==", "!=", "<", "<=", ">", ">="},
}

func (g *generator) expression(kind string, depth int) string {
	switch variables := g.variables[kind]; {
	case kind == "index":
		return g.pick(g.fill("(<int> & 7)", depth), g.fill("(<int> & 7)", depth), "1", "a", g.pick(append(g.counters, "0")...))
	case kind == "call" && (g.callable == 0 || g.calls == 0 || len(g.counters) > 1):
		return "c"
	case kind == "call":
		g.calls--
		return g.fill(fmt.Sprintf("m%d(<int>, b, <long>, d, <Shape>, <Node>, <int[]>)", g.IntN(g.callable)), min(depth, 1))
	case depth > 0 && forms[kind] != nil && g.IntN(4) > 0:
		return g.fill(g.pick(forms[kind]...), depth-1)
	case kind == "int" && g.IntN(3) > 0:
		return g.pick(slices.Concat(variables, g.counters)...)
	case leaves[kind] == nil || variables != nil && g.IntN(3) > 0:
		return g.pick(variables...)
	default:
		return g.pick(leaves[kind]...)
	}
}

func (g *generator) fill(form string, depth int) string {
	var text strings.Builder
	for {
		before, rest, _ := strings.Cut(form, "<")
		kind, after, found := strings.Cut(rest, ">")
		if !found {
			return text.String() + form
		}
		text.WriteString(before + g.expression(kind, depth))
		form = after
	}
}

var simpleStatements = []string{
	"si = <int>;", "sj += <long>;", "fi ^= <int>;", "fd = <double>;", "shared = <int>;", "<int[]>[<index>] = <int>;", "<int[]>[<index>]++;",
	"bytes[<index>] += <int>;", "<Node>.i = <int>;", "<Node>.j += <long>;", "<Node>.d = <double>;", "<Node>.b += <int>;", "<Node>.c--;",
	"<Node>.next = <Node>;", "<Node>.data = <int[]>;", "<Node>.bump(<int>);", "sj ^= <call>;", "things[<int> & 3] = <Node>;",
	"if (a > 5) kept = <Node>;", "if (b < 0) sj += Main.fold(<Node>, 3);", "if (a == 64) things[0] = <Shape>;", "if (a < 0) fi += Thread.holdsLock(<Node>) ? 1 : 2;",
	"if (<boolean>) throw new Oops(<int>);", "if (a > 200) return <long>;", "System.arraycopy(<int[]>, <index>, <int[]>, 0, 1);",
}

func (g *generator) statement(depth int) {
	line := func(form string) { g.text.WriteString(g.fillStatement(form) + "\n") }
	kind := g.pick("int", "int", "int", "long", "double", "Node", "Node", "int[]", "Shape")
	switch choice := g.IntN(12); {
	case choice < 3:
		name := g.newName()
		line(fmt.Sprintf("%s %s = <%s>;", kind, name, kind))
		g.variables[kind] = append(g.variables[kind], name)
	case choice < 5:
		line(fmt.Sprintf("%s = <%s>;", g.pick(g.variables[kind]...), kind))
	case choice < 6 && len(g.counters) > 0:
		line(g.pick("if (<boolean>) break;", "if (<boolean>) continue;"))
	case choice < 8 || depth == 0:
		line(g.pick(simpleStatements...))
	case choice < 10 && len(g.counters) < 3:
		g.loop(depth)
	default:
		g.compound(depth)
	}
}

// fillStatement spares the comparisons that the statements spell out.
func (g *generator) fillStatement(form string) string {
	return strings.ReplaceAll(g.fill(strings.ReplaceAll(form, " < ", " ≺ "), 2), "≺", "<")
}

func (g *generator) newName() string {
	g.names++
	return fmt.Sprint("x", g.names)
}

func (g *generator) block(opening string, depth int) {
	g.text.WriteString(g.fillStatement(opening) + " {\n")
	outer := map[string][]string{}
	for kind, names := range g.variables {
		outer[kind] = slices.Clone(names)
	}
	for range 1 + g.IntN(3) {
		g.statement(depth - 1)
	}
	g.variables = outer
	g.text.WriteString("}\n")
}

func (g *generator) loop(depth int) {
	i := g.newName()
	opening := strings.ReplaceAll(g.pick(
		"for (int # = 0; # < 4; #++)", "for (int # = 0; # < v.length; #++)", "for (int # = v.length - 1; # >= 0; #--)",
		"for (int # = a & 3; # < (b & 7); # += 2)", "for (int # : TABLE)", "int # = 0; do"), "#", i)
	g.counters = append(g.counters, i)
	g.block(opening, depth)
	g.counters = g.counters[:len(g.counters)-1]
	if strings.HasSuffix(opening, "do") {
		fmt.Fprintf(&g.text, "while (++%s < 3);\n", i)
	}
}

func (g *generator) compound(depth int) {
	switch g.IntN(6) {
	case 0:
		g.block("synchronized (<Node>)", depth)
	case 1:
		g.text.WriteString(g.fillStatement("switch (<int> % 5) {\n"))
		for _, label := range []string{"case 0:", "case 1: case 2:", g.pick("case 3:", "case -4:", "case 1000:"), "default:"} {
			g.block(label, depth)
			g.text.WriteString(g.pick("break;\n", ""))
		}
		g.text.WriteString("}\n")
	case 2, 3:
		g.block("try", depth)
		g.block(fmt.Sprintf("catch (%s %s)", g.pick("Oops", "ArithmeticException", "NullPointerException", "RuntimeException", "RuntimeException"), g.newName()), depth)
		if g.IntN(3) == 0 {
			g.block("finally", 1)
		}
	default:
		g.block("if (<boolean>)", depth)
		if g.IntN(2) == 0 {
			g.block("else", depth)
		}
	}
}
