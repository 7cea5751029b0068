// Package host is the one door through which the outside world reaches the VM: clocks, entropy,
// standard streams and files.
//
// [Host] has a single method, so each way of changing the world is one small wrapper around [OS]:
//
//	jvmscope run    OS
//	--seed N        Seeded(OS)
//	a lesson        Seeded(Sandbox(OS))
//	a recording     Recorder(any of these), whose Log a Player repeats
//	the window      Recorder(Hurried(OS)), reading from a Keyboard
//	a fork          Handover from a Player to Resumed(OS)
//	"what if?"      Resumed(Untouched(any))
//
// A Host serves one goroutine. Start at [Op], which lists what can be asked.
package host
