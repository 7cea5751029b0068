package cow

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCopiesDoNotSeeEachOthersWrites(t *testing.T) {
	var original Map[string, int]
	original.Set("a", 1)
	original.Set("b", 2)
	shared := original.Share()
	third := shared.Share()

	original.Set("a", 10)
	shared.Delete("b")
	third.DeleteFunc(func(_ string, v int) bool { return v == 1 })

	assert.Equal(t, map[string]int{"a": 10, "b": 2}, maps.Collect(original.All()))
	assert.Equal(t, map[string]int{"a": 1}, maps.Collect(shared.All()))
	assert.Equal(t, map[string]int{"b": 2}, maps.Collect(third.All()))
}
