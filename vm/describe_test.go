package vm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jvmscope/vm/event"
	"jvmscope/vm/vmtest"
)

func TestALoaderObjectGoesByItsLoadersName(t *testing.T) {
	t.Parallel()
	machine := vmtest.Source(t, `public class Main {
		static class Nested extends ClassLoader {}
		public static void main(String[] args) {
			Object first = new Object(), unnamed = new ClassLoader() {}, named = new ClassLoader("shop", null) {};
			Object app = Main.class.getClassLoader(), nested = new Nested();
			System.gc();
		}
	}`).Configure(t).Machine(t)
	var texts []string
	for range machine.Steps(vmtest.Context(t), event.SetOf(event.GC)) {
		frames := machine.Snapshot().Current().Frames
		for _, slot := range frames[len(frames)-1].Locals[2:] {
			texts = append(texts, slot.Value.Text)
		}
		break
	}
	assert.Equal(t, []string{"Main$1#1", "shop", "app", "Nested#1"}, texts)
}
