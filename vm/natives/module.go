package natives

import (
	"jvmscope/classfile"
	"jvmscope/loader"
	"jvmscope/vm"
)

func moduleNatives() vm.Natives {
	return vm.Natives{"java/lang/Module": {
		"defineModule0": defineModule,
		"addReads0": func(c *vm.Call) error {
			read := loader.EveryUnnamed
			if c.RefArg(1) != 0 {
				read = c.ModuleOf(c.RefArg(1))
			}
			c.Registry().AddReads(c.ModuleOf(c.RefArg(0)), read)
			return nil
		},
		"addExports0":             func(c *vm.Call) error { return addExports(c, c.ModuleOf(c.RefArg(2))) },
		"addExportsToAll0":        func(c *vm.Call) error { return addExports(c, loader.EveryModule) },
		"addExportsToAllUnnamed0": func(c *vm.Call) error { return addExports(c, loader.EveryUnnamed) },
	}}
}

func defineModule(c *vm.Call) error {
	object := c.RefArg(0)
	var packages []string
	if array := c.RefArg(4); array != 0 {
		for _, name := range c.Refs(array) {
			packages = append(packages, classfile.InternalName(c.StringOf(name)))
		}
	}
	return c.DefineModule(object, loader.Module{
		Name: c.StringOf(c.GetRef(object, "name")), Loader: c.LoaderOf(c.GetRef(object, "loader")),
		Open: c.BoolArg(1), Version: c.StringOf(c.RefArg(2)), Location: c.StringOf(c.RefArg(3)),
	}, packages)
}

func addExports(c *vm.Call, to loader.ModuleID) error {
	c.Registry().AddExports(c.ModuleOf(c.RefArg(0)), nameIn(c, 1), to)
	return nil
}
