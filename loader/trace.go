package loader

import (
	"jvmscope/classfile"
	"jvmscope/loader/verify"
)

// Trace repeats the verification of one method, in order to show it. It loads nothing: where the
// verifier needs a class that the loader does not know yet, it stops with a Need.
func (r *Registry) Trace(class *Class, method *classfile.Method) ([]verify.State, error) {
	verifier := r.verifier(class, knownClasses{r, class.Loader})
	_, algorithm := verify.Progress{}.Pending(class.File)
	states, err := verifier.Trace(method, algorithm)
	if err != nil && class.File.Major == classfile.Java6 { // JVMS §4.10: these may fail over
		return verifier.Trace(method, verify.TypeInference)
	}
	return states, err
}

type knownClasses struct {
	registry *Registry
	loader   ID
}

func (k knownClasses) Load(name string) (verify.Class, error) {
	class := k.registry.Find(k.loader, name)
	if class == nil {
		return nil, &Need{Loader: k.loader, Name: name}
	}
	return verified{class, class.File}, nil
}
