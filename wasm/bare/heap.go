//go:build wasm

package bare

import (
	"math/bits"
	"unsafe"
)

// The heap is an unbroken row of cells, each an object or a hole. Objects are
// cut from the front of one zeroed hole, the run.
type cell struct {
	// size includes this header, and is a multiple of its size. The collector sets the low bit.
	size uint32
	// link is, for an object, the address of its type if it holds pointers. For a hole it is the next in the bin.
	link uint32
}

const (
	headerSize = unsafe.Sizeof(cell{})
	pageSize   = 64 << 10
	// smallestBudget is the least that is allocated between collections.
	smallestBudget = 1 << 20
	// A largeHole is spent on small objects as new memory is, within the budget. Otherwise they would
	// be strewn over the whole heap, and each call would grow it for its large ones.
	largeHole = 256 << 10
)

var heap struct {
	start, end uintptr
	// Memory from untouched on is still zero.
	untouched, memoryEnd uintptr
	run, runEnd          uintptr
	// bins has a list of the holes of 2^i bytes up to twice that.
	bins [32]uint32
	// budget is how much more may be allocated before the heap is collected rather than grown.
	budget int
}

// MemoryLimit is the size that linear memory does not grow past.
var MemoryLimit uintptr = 1<<32 - 1

//go:linkname currentMemory runtime.currentMemory
func currentMemory() int32

//go:linkname growMemory runtime.growMemory
func growMemory(pages int32) int32

//go:linkname zero runtime.memclrNoHeapPointers
//go:noescape
func zero(start unsafe.Pointer, size uintptr)

// pointer makes a pointer of an address. Nothing ever moves.
func pointer(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

func cellAt(address uintptr) *cell { return (*cell)(pointer(address)) }

func startHeap() {
	start := uintptr(currentMemory()) * pageSize
	heap.start, heap.end, heap.untouched, heap.memoryEnd, heap.budget = start, start, start, start, 4*smallestBudget
}

var nowhere uintptr

func allocate(size uintptr, t *goType, _ bool) unsafe.Pointer {
	if size == 0 {
		return unsafe.Pointer(&nowhere)
	}
	size = (size + 2*headerSize - 1) &^ (headerSize - 1)
	address := heap.run
	if size <= heap.runEnd-address {
		heap.run += size
	} else {
		address = refill(size)
	}
	c := cellAt(address)
	c.size = uint32(size)
	if t != nil && t.pointerBytes != 0 {
		c.link = uint32(uintptr(unsafe.Pointer(t)))
	}
	return pointer(address + headerSize)
}

type slice struct {
	array            unsafe.Pointer
	length, capacity uintptr
}

// growSlice serves append. Go's own adds a quarter to a long slice, and so copies it five times
// over: dear here, where each copy that does not fit a hole may cost a collection.
func growSlice(old unsafe.Pointer, length, capacity, added uintptr, t *goType) slice {
	if t.size == 0 {
		return slice{unsafe.Pointer(&nowhere), length, length}
	}
	if capacity *= 2; capacity*t.size > largeHole {
		capacity -= capacity / 4
	}
	capacity = max(length, capacity, wordSize/t.size)
	array, kept := allocate(capacity*t.size, t, true), (length-added)*t.size
	copy(unsafe.Slice((*byte)(array), kept), unsafe.Slice((*byte)(old), kept))
	return slice{array, length, capacity}
}

var immortal []unsafe.Pointer

func allocateForever(size, _, _ uintptr) unsafe.Pointer {
	object := allocate(size, nil, true)
	immortal = append(immortal, object)
	return object
}

// refill finds zeroed room for a cell that does not fit the run. After a small one, it starts a new run.
func refill(size uintptr) uintptr {
	wanted := size
	if size < runSize/4 {
		endRun()
		wanted = runSize
	}
	if stressed && zeroedType.mask != nil {
		collect()
	}
	address, room := takeHole(size)
	if heap.budget < int(size) && (room == 0 || size < largeHole && room-size >= largeHole) {
		addHole(address, room)
		collect()
		address, room = takeHole(size)
	}
	if room == 0 {
		address, room = heap.end, wanted
		heap.end += wanted
		reserve(heap.end)
	}
	wanted = min(wanted, room)
	addHole(address+wanted, room-wanted)
	if address < heap.untouched {
		zero(pointer(address), min(wanted, heap.untouched-address))
	}
	heap.untouched = max(heap.untouched, address+wanted)
	heap.budget -= int(wanted)
	if wanted > size {
		heap.run, heap.runEnd = address+size, address+wanted
	}
	return address
}

func endRun() {
	addHole(heap.run, heap.runEnd-heap.run)
	heap.run = heap.runEnd
}

func addHole(address, size uintptr) {
	if size > 0 {
		bin := &heap.bins[bits.Len(uint(size))-1]
		*cellAt(address), *bin = cell{uint32(size), *bin}, uint32(address)
	}
}

// takeHole returns one of the smallest holes that have a size, or no room.
func takeHole(size uintptr) (address, room uintptr) {
	const tries = 8 // only the first bin can hold holes that are too small
	for bin := bits.Len(uint(size)) - 1; bin < len(heap.bins); bin++ {
		for link, i := &heap.bins[bin], 0; *link != 0 && i < tries; i++ {
			address = uintptr(*link)
			hole := cellAt(address)
			if uintptr(hole.size) >= size {
				*link = hole.link
				return address, uintptr(hole.size)
			}
			link = &hole.link
		}
	}
	return 0, 0
}

// reserve grows memory to a word past an address, since load may read that far.
// Each growth is slow, so it adds a little more.
func reserve(end uintptr) {
	if end += wordSize; end <= heap.memoryEnd {
		return
	}
	pages := (end - heap.memoryEnd + pageSize - 1) / pageSize
	for _, pages := range [...]uintptr{pages + 16 + end/pageSize/32, pages} {
		if heap.memoryEnd+pages*pageSize <= MemoryLimit && growMemory(int32(pages)) >= 0 {
			heap.memoryEnd += pages * pageSize
			return
		}
	}
	die("out of memory")
}
