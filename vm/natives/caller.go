package natives

import (
	"slices"

	"jvmscope/loader"
	"jvmscope/vm"
	"jvmscope/vm/event"
)

// These natives ask who is calling, mostly to decide what the caller may do.

func callerNatives() vm.Natives {
	return vm.Natives{
		"jdk/internal/reflect/Reflection": {
			"getCallerClass":      callerOfCaller,
			"getClassAccessFlags": func(c *vm.Call) error { return c.Return(vm.Value(c.ClassArg(0).Flags)) },
			"areNestMates":        areNestmates,
		},
		"jdk/internal/misc/VM":      {"latestUserDefinedLoader0": latestUserDefinedLoader},
		"java/lang/SecurityManager": {"getClassContext": classContext},
		accessController: {
			"getStackAccessControlContext": stackContext,
			"getInheritedAccessControlContext": func(c *vm.Call) error {
				return c.Return(c.Get(c.CurrentThread().Object, "inheritedAccessControlContext"))
			},
			"getProtectionDomain":            func(c *vm.Call) error { return c.ReturnRef(protectionDomain(c, c.ClassArg(0))) },
			"ensureMaterializedForStackWalk": nothing,
		},
	}
}

const accessController = "java/security/AccessController"

// isGoBetween reports whether a frame only passes on a reflective or method-handle call.
func isGoBetween(f vm.Frame) bool {
	method := f.Method()
	class := method.Class
	return class.Name == methodClass && method.Name == "invoke" || class.Extends("jdk/internal/reflect/MethodAccessorImpl") ||
		f.IsHidden() && class.JDK && class.File.HasAnnotation(&method.Metadata, "Ljava/lang/invoke/LambdaForm$Compiled;")
}

func callerOfCaller(c *vm.Call) error {
	depth := 0
	for f := range c.Frames(c.CurrentThread()) {
		// The first two are this native and the method that asks.
		if depth++; depth > 2 && !isGoBetween(f) {
			return c.ReturnClass(f.Method().Class, nil)
		}
	}
	return c.ReturnRef(0)
}

func areNestmates(c *vm.Call) error {
	are, err := c.Registry().AreNestmates(c.ClassArg(0), c.ClassArg(1))
	if err != nil {
		return err
	}
	return c.ReturnBool(are)
}

func latestUserDefinedLoader(c *vm.Call) error {
	for f := range c.Frames(c.CurrentThread()) {
		class := f.Method().Class
		object := c.LoaderObject(class.Loader)
		if object != 0 && !class.IsReflectionAccessor() && c.ClassOf(object).Name != "jdk/internal/loader/ClassLoaders$PlatformClassLoader" {
			return c.ReturnRef(object)
		}
	}
	return c.ReturnRef(0)
}

func classContext(c *vm.Call) error {
	var classes []*loader.Class
	for f := range c.Frames(c.CurrentThread()) {
		if f.Method().Code != nil && !isGoBetween(f) {
			classes = append(classes, f.Method().Class)
		}
	}
	return c.ReturnRef(c.Mirrors(classes))
}

// stackContext gathers the protection domains on the stack, down to the nearest doPrivileged.
func stackContext(c *vm.Call) error {
	const contextClass, contextLocal, callerLocal = "java/security/AccessControlContext", 1, 2
	var domains []vm.Ref
	var privilegedContext vm.Ref
	isPrivileged := false
	for f := range c.Frames(c.CurrentThread()) {
		class := f.Method().Class
		if isPrivileged = class.Name == accessController && f.Method().Name == "executePrivileged"; isPrivileged {
			class, privilegedContext = c.Mirrored(f.RefLocal(callerLocal)), f.RefLocal(contextLocal)
		}
		if class != nil && class.Loader != loader.Bootstrap {
			if domain := protectionDomain(c, class); domain != 0 && !slices.Contains(domains, domain) {
				domains = append(domains, domain)
			}
		}
		if isPrivileged {
			break
		}
	}
	if len(domains) == 0 && isPrivileged && privilegedContext == 0 {
		return c.ReturnRef(0) // only the JDK's own code is involved
	}
	if err := c.Initialized(c.BootClass(contextClass), event.TriggerVM); err != nil {
		return err
	}
	context := c.New(c.BootClass(contextClass))
	if len(domains) > 0 {
		c.SetRef(context, "context", c.ArrayOf("java/security/ProtectionDomain", domains...))
	}
	c.SetRef(context, "privilegedContext", privilegedContext)
	c.Set(context, "isPrivileged", vm.BoolValue(isPrivileged))
	c.Set(context, "isAuthorized", vm.BoolValue(true))
	return c.ReturnRef(context)
}
