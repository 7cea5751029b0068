package javac_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/app/javac"
	"jvmscope/viz/syntax"
)

func spell(n *syntax.Node) string {
	parts := []string{n.Role + ":" + n.Kind, n.Name}
	for _, child := range n.Children {
		parts = append(parts, spell(child))
	}
	return "(" + strings.Join(strings.Fields(strings.Join(parts, " ")), " ") + ")"
}

func TestParseGivesTheTreeOfJavac(t *testing.T) {
	t.Setenv("LC_ALL", "C")
	c := compiler(t)
	const source = "class 购物车 {\n record Item(int n) {\n  static Missing f() { return \"🚀\\n\" + \"<\" + 2 * n; } } }"
	tree, err := c.Parse(t.Context(), "src/Cart.java", source)
	require.NoError(t, err)
	assert.Equal(t, "Cart.java", tree.Name)
	chosen, err := tree.Choose("", "shop.购物车$Item.f")
	require.NoError(t, err)
	assert.Equal(t, `(members:METHOD f (modifiers:MODIFIERS static) (returnType:IDENTIFIER Missing) (body:BLOCK (statements:RETURN (expression:PLUS `+
		`(leftOperand:PLUS (leftOperand:STRING_LITERAL "🚀\n") (rightOperand:STRING_LITERAL "<")) `+
		`(rightOperand:MULTIPLY (leftOperand:INT_LITERAL 2) (rightOperand:IDENTIFIER n))))))`, spell(chosen[0]))
	assert.Equal(t, 3, chosen[0].Line)
	_, err = tree.Choose("Itme", "")
	assert.EqualError(t, err, "the source declares no class Itme; it has Item, 购物车")

	_, err = c.Parse(t.Context(), "Bad.java", "class Bad {\n int x }")
	var failure *javac.Error
	require.ErrorAs(t, err, &failure)
	assert.EqualError(t, failure, "Bad.java:2: error: ';' expected")
}
