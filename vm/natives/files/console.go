package files

import (
	"jvmscope/vm"
	"jvmscope/vm/host"
)

func consoleNatives() vm.Natives {
	return vm.Natives{
		"java/io/Console": {
			"encoding": always(null), // the default one
			"echo":     echo,
			// Updates of JDK 17 have one of these two.
			"ttyStatus": ttyStatus,
			"istty": func(c *vm.Call) error {
				return c.ReturnBool(c.Facts().Terminal[host.Stdin] && c.Facts().Terminal[host.Stdout])
			},
		},
	}
}

// ttyStatus has a bit for each standard descriptor that is a terminal.
func ttyStatus(c *vm.Call) error {
	var status int32
	for fd, terminal := range c.Facts().Terminal {
		if terminal {
			status |= 1 << fd
		}
	}
	return c.ReturnInt(status)
}

// echo refuses to be turned off, which the host cannot do, rather than let a password be shown.
func echo(c *vm.Call) error {
	if !c.BoolArg(0) {
		return vm.Throwf(ioException, "Console.readPassword is unsupported: jvmscope cannot hide what is typed")
	}
	return c.ReturnBool(true)
}
