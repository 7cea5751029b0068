package interp

import (
	"cmp"
	"unsafe"

	"jvmscope/vm/arith"
	"jvmscope/vm/heap"
	"jvmscope/vm/memory"
)

// CPU executes the current thread until something needs the VM's attention.
type CPU struct {
	Registers
	// Budget is how many more ticks may pass. A tick is a call or a backward jump.
	Budget int64
	// RacyBudget is the Budget at which a Racy store yields to another thread; 0 for never.
	RacyBudget int64
	// Steps counts Step instructions. From ReportFrom on, each is handed to the VM instead.
	Steps, ReportFrom int64
	// Callee is the method that an ExitCall was to enter; 0 if none is selected yet.
	Callee uint32

	space *memory.Space
	heap  *heap.Heap
}

// Registers is what a thread needs in order to go on.
type Registers struct {
	IP, FP   memory.Addr
	StackEnd memory.Addr
	Thread   uint32 // the thread's number, which marks its locks
}

// NewCPU makes a CPU that works on the given memory.
func NewCPU(space *memory.Space, objects *heap.Heap) CPU { return CPU{space: space, heap: objects} }

// Exit is the reason that Run returned. But for ExitTick, IP is at an instruction that has had no
// effect yet, so the VM can remove the obstacle and let it try again.
type Exit uint8

// The reasons.
const (
	ExitTick          Exit = iota // the Budget is spent
	ExitRacyStore                 // another thread should run first
	ExitInsn                      // the VM must carry out this instruction
	ExitCall                      // the callee has no code yet
	ExitUninitialized             // klass Y is not initialized
	ExitHeapFull
	ExitStackOverflow
	ExitNull
	ExitBounds
	ExitDivideByZero
	ExitNegativeSize
	ExitCast
	ExitArrayStore

	exitRareArithmetic
)

// Run executes from IP on.
func (c *CPU) Run() Exit {
	for {
		if exit := c.loop(); exit != exitRareArithmetic {
			return exit
		}
		c.rareArithmetic()
		c.IP += InsnSize
	}
}

// rareArithmetic does what takes a function call. Were the loop to make any call, Go would keep
// its variables in memory rather than in registers.
func (c *CPU) rareArithmetic() {
	in, f := memory.At[Insn](c.space, c.IP), frame{unsafe.Add(c.space.Base(), c.FP)}
	switch in.Op {
	case RemFloat:
		*f.float(in.A) = arith.FRem(*f.float(in.B), *f.float(in.C))
	case RemDouble:
		*f.double(in.A) = arith.DRem(*f.double(in.B), *f.double(in.C))
	case FloatToInt:
		f.setInt(in.A, arith.F2I(*f.float(in.B)))
	case FloatToLong:
		*f.long(in.A) = arith.F2L(*f.float(in.B))
	case DoubleToInt:
		f.setInt(in.A, arith.D2I(*f.double(in.B)))
	case DoubleToLong:
		*f.long(in.A) = arith.D2L(*f.double(in.B))
	case CompareLong:
		f.setInt(in.A, int32(cmp.Compare(*f.long(in.B), *f.long(in.C))))
	case CompareFloat:
		f.setInt(in.A, arith.FCmp(*f.float(in.B), *f.float(in.C), in.X))
	default:
		f.setInt(in.A, arith.DCmp(*f.double(in.B), *f.double(in.C), in.X))
	}
}
