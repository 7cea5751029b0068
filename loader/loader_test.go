package loader_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/loader"
)

type sources = map[string]string

func TestAnOperationAsksForClassesAndReportsEachStepOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	id := w.addLoader("app", loader.Bootstrap, sources{"A.java": `
		class A extends B implements I { C widen(D d) { return d; } }
		class B { } interface I { } class C { } class D extends C { }`})

	_, err := w.Load(id, "[[LA;", "Main")
	assert.Equal(t, &loader.Need{Loader: id, Name: "A", Requester: "Main"}, err)

	a := w.load(id, "A")
	assert.Equal(t, []string{"created I", "created B", "created A"}, w.events, "loading links nothing")

	w.events = nil
	require.NoError(t, w.link(a))
	assert.Equal(t, []string{
		"verified B", "prepared B", "verified I", "prepared I",
		"created C", "created D", // for the verifier, which is begun three times
		"verified A", "prepared A",
	}, w.events)
}

func TestAVTableExtendsTheInheritedOne(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	id := w.addLoader("app", loader.Bootstrap, sources{
		"p/A.java": "package p; public class A { public void open() { } void shut() { } private void own() { } static void still() { } }",
		"q/B.java": "package q; public class B extends p.A { public void open() { } public void shut() { } }",
		"p/C.java": "package p; public class C extends q.B { public void shut() { } }",
	})
	added := func(name string) (methods []string) {
		for _, method := range w.load(id, name).VTable[len(w.load(id, "java/lang/Object").VTable):] {
			methods = append(methods, method.Class.Name+"."+method.Name)
		}
		return methods
	}
	assert.Equal(t, []string{"p/A.open", "p/A.shut"}, added("p/A"))
	assert.Equal(t, []string{"q/B.open", "p/A.shut", "q/B.shut"}, added("q/B"), "another package cannot override shut")
	assert.Equal(t, []string{"q/B.open", "p/C.shut", "p/C.shut"}, added("p/C"), "one method overrides both")
	assert.Equal(t, loader.NoSlot, w.load(id, "p/A").Method("own", "()V").Slot)
}

func TestSelectionPrefersClassesAndThenTheMostSpecificDefault(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	id := w.addLoader("app", loader.Bootstrap, sources{"I.java": `
		interface I { default void m() { } } interface J extends I { default void m() { } }
		class Plain implements I { } class Specific implements J, I { }
		class Base { public void m() { } } class Heir extends Base implements J { }`})
	resolved := w.load(id, "I").Method("m", "()V")
	for receiver, holder := range map[string]string{"Plain": "I", "Specific": "J", "Heir": "Base"} {
		selected, err := w.load(id, receiver).Select(resolved)
		require.NoError(t, err)
		assert.Equal(t, holder, selected.Class.Name, receiver)
	}
	_, err := w.load(id, "Base").Select(resolved)
	assert.EqualError(t, err, "java.lang.IncompatibleClassChangeError: Class Base does not implement the requested interface I")
}

func TestFieldsAreLaidOutWidestFirstAndFillGaps(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	id := w.addLoader("app", loader.Bootstrap, sources{"A.java": `
		class A { Object ref; byte b; long l; short s; static int count; }
		class B extends A { boolean z; double d; }`})
	offsets := func(class *loader.Class) map[string]uint32 {
		found := map[string]uint32{"size": class.InstanceSize}
		for _, field := range class.Fields {
			found[field.Name] = field.Offset
		}
		return found
	}
	assert.Equal(t, map[string]uint32{"s": headerSize, "b": 14, "l": 16, "ref": 24, "size": 28, "count": 0}, offsets(w.load(id, "A")))
	assert.Equal(t, map[string]uint32{"z": 28, "d": 32, "size": 40}, offsets(w.load(id, "B")))
}

// overriding makes two loaders that each have their own X, and a method that passes one between them.
func overriding(w *world) (parent, child loader.ID) {
	const x, base = "public class X { }", "public class Base { public void take(X x) { } }"
	parent = w.addLoader("parent", loader.Bootstrap, sources{"X.java": x, "Base.java": base})
	child = w.addLoader("child", parent, sources{"X.java": x, "Base.java": base, "Sub.java": "class Sub extends Base { public void take(X x) { } }"})
	require.NoError(w.t, w.Initiate(child, w.load(parent, "Base")))
	return parent, child
}

func TestAConstraintStopsWhicheverComesLast(t *testing.T) {
	t.Parallel()
	t.Run("linking", func(t *testing.T) {
		t.Parallel()
		w := newWorld(t)
		parent, child := overriding(w)
		assert.NotSame(t, w.load(parent, "X"), w.load(child, "X"))
		require.ErrorContains(t, w.link(w.load(child, "Sub")), "loader constraint violation for class Sub")
		assert.Contains(t, w.events, "failed to prepare Sub")
	})
	t.Run("loading", func(t *testing.T) {
		t.Parallel()
		w := newWorld(t)
		parent, child := overriding(w)
		require.NoError(t, w.link(w.load(child, "Sub")))
		assert.Nil(t, w.Find(parent, "X"), "a constraint loads nothing")
		w.load(child, "X")
		_, err := w.tryLoad(parent, "X")
		require.ErrorContains(t, err, "loader parent wants to load class X")

		w.Unload([]*loader.Class{w.Find(child, "X"), w.Find(child, "Sub")}, func(id loader.ID) bool { return id == child })
		assert.Equal(t, parent, w.load(parent, "X").Loader, "a constraint goes with its loader")
	})
}

func TestAFailedEntryStaysFailed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	id := w.addLoader("app", loader.Bootstrap, sources{"A.java": "class A { Object m() { return new B(); } } class B { }"})
	a := w.load(id, "A")
	w.Refuse(id, "B", loader.NotFound("B", nil))
	_, first := w.ResolveNamed(a, "B")
	w.ForgetRefusal()
	w.load(id, "B")
	_, second := w.ResolveNamed(a, "B")
	require.EqualError(t, first, "java.lang.NoClassDefFoundError: B")
	require.EqualError(t, second, first.Error())
}

func TestASavedStateNeverChanges(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	parent, child := overriding(w)
	sub := w.load(child, "Sub")
	before := w.Save()

	require.NoError(t, w.link(sub))
	_, err := w.ResolveNamed(sub, "Base")
	require.NoError(t, err)
	x := w.load(child, "X")
	after := w.Save()

	for _, registry := range []*loader.Registry{w.Registry, loader.NewRegistry(w.config)} {
		w.Registry = registry
		w.Restore(before)
		assert.Zero(t, w.Progress(sub))
		assert.Nil(t, w.Find(child, "X"))
		assert.Equal(t, x.ID, w.load(parent, "X").ID, "another future takes the same IDs")
		w.load(child, "X") // and has no constraint

		w.Restore(after)
		assert.Equal(t, loader.Progress{Verified: true, Prepared: true, Resolved: 1}, w.Progress(sub))
		assert.Same(t, x, w.Class(x.ID))
		_, err = w.tryLoad(parent, "X")
		require.ErrorContains(t, err, "loader constraint violation")
	}
}
