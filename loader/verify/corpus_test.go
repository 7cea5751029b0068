package verify_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/classfile"
	"jvmscope/classfile/classtest"
	"jvmscope/loader/verify"
)

func TestAcceptsEveryClassOfTheJDK(t *testing.T) {
	t.Parallel()
	loader := newLoader(nil, classtest.JDK(t))
	require.Greater(t, len(loader.files), 10_000)
	for name := range loader.files {
		if strings.HasSuffix(name, "module-info") {
			continue
		}
		class, err := loader.load(name)
		require.NoError(t, err)
		require.NoError(t, class.verifier().Finish(new(verify.Progress)), name)
	}
}

func TestAcceptsRealProgramsByBothAlgorithms(t *testing.T) {
	t.Parallel()
	files := classtest.Files{}
	for _, jar := range []string{"eclipse-jdt-core", "rhino", "junit4", "hamcrest"} {
		maps.Copy(files, classtest.Jar(t, jar))
	}
	loader := newLoader(jdkLoader(t), files)
	verified, inferred := 0, 0
	for name := range files {
		class, err := loader.load(name)
		if err == nil {
			err = class.link()
		}
		if errors.As(err, new(missingClassError)) || strings.HasSuffix(name, "module-info") {
			continue // it needs an optional library, such as Ant or the Eclipse platform
		}
		require.NoError(t, err, name)
		verified++
		for i := range class.file.Methods {
			var fault *verify.Error
			if _, err := class.verifier().Trace(&class.file.Methods[i], verify.TypeInference); !errors.As(err, &fault) {
				inferred++
			} else if !strings.HasPrefix(fault.Reason, "invokedynamic") {
				assert.True(t, callsInterfaceDirectly(class.file, fault), "%v", err)
			}
		}
	}
	t.Logf("%d of %d classes verified, and %d methods by inference too", verified, len(files), inferred)
	assert.Greater(t, verified, len(files)*2/3)
	assert.Greater(t, inferred, 20_000)
}

// callsInterfaceDirectly recognizes I.super.m(), which is newer than type inference.
func callsInterfaceDirectly(file *classfile.Class, fault *verify.Error) bool {
	in, _ := classfile.Decode(fault.Method.Code.Bytecode, fault.PC)
	return in.Op == classfile.OpInvokespecial && file.Pool.Tag(in.Index) == classfile.TagInterfaceMethodref
}

// BenchmarkVerify verifies one class of Rhino at a time, with all classes loaded.
func BenchmarkVerify(b *testing.B) {
	loader := newLoader(jdkLoader(b), classtest.Jar(b, "rhino"))
	var classes []*testClass
	for name := range loader.files {
		if class, err := loader.load(name); err == nil && class.link() == nil {
			classes = append(classes, class)
		}
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if err := classes[i%len(classes)].verifier().Finish(new(verify.Progress)); err != nil {
			b.Fatal(err)
		}
	}
}
