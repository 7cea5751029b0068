package memory

const (
	megabyte Addr = 1 << 20
	gigabyte Addr = 1 << 30
)

// The map of a VM's Space. Each part ends where the next starts. The first megabyte is never
// usable, so that following a null reference by mistake faults. Everything before the heap has a
// 32-bit address, and everything in it is in reach of a 32-bit count of 8-byte units.
const (
	MethodsStart = 1 * megabyte
	KlassesStart = 128 * megabyte
	CodeStart    = 512 * megabyte
	HeapStart    = 1 * gigabyte
	OffHeapStart = 32 * gigabyte
	StacksStart  = 40 * gigabyte
	SpaceSize    = 72 * gigabyte
)
