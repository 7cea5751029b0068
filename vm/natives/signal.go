package natives

import (
	"slices"
	"strings"

	"jvmscope/vm"
)

// signalNames lists Linux's signals, from number 1 on.
const signalNames = `HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT
	CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS`

func signalNatives() vm.Natives {
	return vm.Natives{"jdk/internal/misc/Signal": {
		"findSignal0": func(c *vm.Call) error { return c.ReturnInt(signalNumber(c.StringOf(c.RefArg(0)))) },
		"handle0":     handleSignal,
		"raise0":      func(c *vm.Call) error { c.RaiseSignal(int(c.IntArg(0))); return nil },
	}}
}

const noSignal = -1

func signalNumber(name string) int32 {
	if index := slices.Index(strings.Fields(signalNames), name); index >= 0 {
		return int32(index) + 1
	}
	return noSignal
}

func handleSignal(c *vm.Call) error {
	number := c.IntArg(0)
	for _, reserved := range []string{"QUIT", "ILL", "FPE", "SEGV", "KILL", "STOP"} { // by HotSpot or by Linux
		if number == signalNumber(reserved) {
			return c.ReturnLong(noSignal)
		}
	}
	return c.ReturnLong(int64(c.HandleSignal(int(number), vm.SignalHandling(c.LongArg(1)))))
}
