package verify_test

import (
	"jvmscope/classfile"
	"jvmscope/classfile/classtest"
	"jvmscope/loader/verify"
)

// testLoader is a small class loader: it defines its own files, and delegates
// other names to its parent.
type testLoader struct {
	parent  *testLoader
	files   classtest.Files
	known   map[string]*testClass
	asked   []string
	trusted bool
}

type testClass struct {
	file       *classfile.Class
	loader     *testLoader
	super      *testClass
	supertypes []*testClass
	progress   verify.Progress
}

type missingClassError string

func (e missingClassError) Error() string {
	return "java.lang.NoClassDefFoundError: " + classfile.ToText(string(e))
}

func newLoader(parent *testLoader, files classtest.Files) *testLoader {
	return &testLoader{parent: parent, files: files, known: map[string]*testClass{}}
}

func (c *testClass) File() *classfile.Class { return c.file }

func (c *testClass) Superclass() verify.Class {
	if c.super == nil {
		return nil
	}
	return c.super
}

func (c *testClass) SamePackage(other verify.Class) bool {
	return c.loader == other.(*testClass).loader && classfile.PackageOf(c.file.Name) == classfile.PackageOf(other.File().Name)
}

func (c *testClass) verifier() verify.Verifier { return verify.Verifier{Class: c, Loader: c.loader} }

// link verifies the class after its supertypes, unless they are the parent's.
func (c *testClass) link() error {
	for _, supertype := range c.supertypes {
		if supertype.loader == c.loader {
			if err := supertype.link(); err != nil {
				return err
			}
		}
	}
	return c.verifier().Finish(&c.progress)
}

func (l *testLoader) Load(name string) (verify.Class, error) { return l.load(name) }

func (l *testLoader) load(name string) (class *testClass, err error) {
	if class, met := l.known[name]; met && class != nil {
		return class, nil
	} else if met {
		return nil, missingClassError(name) // it is its own supertype
	}
	l.asked = append(l.asked, name)
	if data, own := l.files[name]; own {
		return l.define(name, data)
	}
	if l.parent == nil {
		return nil, missingClassError(name)
	}
	if class, err = l.parent.load(name); err == nil {
		l.known[name] = class
	}
	return class, err
}

func (l *testLoader) define(name string, data []byte) (*testClass, error) {
	file, err := classfile.Options{Name: name, MaxMajor: classfile.Java17, Trusted: l.trusted}.Parse(data)
	if err != nil {
		return nil, err
	}
	l.known[name] = nil
	defer func() {
		if l.known[name] == nil {
			delete(l.known, name)
		}
	}()
	class := &testClass{file: file, loader: l}
	for _, name := range file.Interfaces {
		supertype, err := l.load(name)
		if err != nil {
			return nil, err
		}
		class.supertypes = append(class.supertypes, supertype)
	}
	if file.SuperName != "" {
		if class.super, err = l.load(file.SuperName); err != nil {
			return nil, err
		}
		class.supertypes = append([]*testClass{class.super}, class.supertypes...)
	}
	l.known[name] = class
	return class, nil
}
