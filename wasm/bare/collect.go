//go:build wasm

package bare

import (
	"math/bits"
	"unsafe"
)

// goType is the start of internal/abi.Type.
type goType struct {
	size, pointerBytes uintptr
	_                  uint32
	flags              uint8
	_                  uintptr
	// mask has a bit for each word that holds a pointer.
	mask unsafe.Pointer
}

const (
	// noMask is the flag of a type so large that Go makes its mask on demand.
	noMask   = 1 << 4
	wordSize = 8
	marked   = 1
	cardSize = 512
	nearby   = cardSize / 2
	// isHole is the link of a hole during a collection.
	isHole = 1
)

// A marker lives for one collection. Its tables lie past the end of the heap.
type marker struct {
	// cards has, for each cardSize bytes of the heap, the cell in which they start.
	cards []uint32
	// pending has the marked objects that are yet to be scanned.
	pending []uint32
	// last is the cell that mark found last, and largest the largest that it has marked.
	// Most pointers lead near to the one, or into the other: the source.
	last, largest, largestSize uintptr
	// work is about how many bytes were read.
	work uintptr
}

// dataType and zeroedType describe the two rows of variables. Were any word taken
// for a pointer, the numbers in their tables would hold on to much of a large heap.
var dataType, zeroedType goType

// pointerMask allocates its result.
//
//go:linkname pointerMask runtime.progToPointerMask
func pointerMask(shape *byte, size uintptr) (bits int32, mask unsafe.Pointer)

func describeVariables() {
	describe := func(t *goType, shape *byte, size uintptr) {
		t.size, t.pointerBytes = size, size
		_, t.mask = pointerMask(shape, size)
	}
	describe(&dataType, program.dataShape, program.dataEnd-program.data)
	describe(&zeroedType, program.zeroedShape, program.zeroedEnd-program.zeroed)
}

// collect frees the objects that no variable and no frame leads to. Any word of
// a frame may be a pointer. Elsewhere, only those are that a type says.
//
// Go's compiler keeps no value in a register across a call, so every live pointer is in a frame.
//
//go:noinline
func collect() {
	endRun()
	var m marker
	m.index()
	m.scanValues(program.data, program.dataEnd, &dataType)
	m.scanValues(program.zeroed, program.zeroedEnd, &zeroedType)
	m.scanWords(uintptr(unsafe.Pointer(&m))+unsafe.Sizeof(m), goroutine.stackTop)
	for len(m.pending) > 0 {
		last := len(m.pending) - 1
		address := uintptr(m.pending[last])
		m.pending = m.pending[:last]
		m.scanObject(address)
	}
	live := sweep()
	// A heap that is quick to mark is collected often, to keep it small.
	// Half of what the limit leaves is kept for the next collection's tables.
	spare := MemoryLimit - min(heap.end, MemoryLimit)
	heap.budget = int(max(smallestBudget, min(max(live/16, min(3*m.work, live)), spare/2)))
}

// index tags the holes, makes the cards, and leaves room for every object to be pending.
func (m *marker) index() {
	for _, next := range heap.bins {
		for next != 0 {
			hole := cellAt(uintptr(next))
			next, hole.link = hole.link, isHole
		}
	}
	count := (heap.end - heap.start + cardSize - 1) / cardSize
	reserve(heap.end + 4*count)
	m.cards = unsafe.Slice((*uint32)(pointer(heap.end)), count)
	card, scannable := uintptr(0), uintptr(0)
	for address := heap.start; address < heap.end; {
		c := cellAt(address)
		next := address + uintptr(c.size)
		for ; heap.start+card*cardSize < next; card++ {
			m.cards[card] = uint32(address)
		}
		if c.link > isHole {
			scannable++
		}
		address = next
	}
	end := heap.end + 4*(count+scannable)
	reserve(end)
	heap.untouched = max(heap.untouched, end)
	m.pending = unsafe.Slice((*uint32)(pointer(heap.end+4*count)), scannable)[:0]
}

// mark keeps the object that an address lies in, if any.
func (m *marker) mark(target uintptr) {
	if target-heap.start >= heap.end-heap.start || target-m.largest < m.largestSize {
		return
	}
	address := m.last
	if target-address >= nearby {
		address = uintptr(m.cards[(target-heap.start)/cardSize])
	}
	c := cellAt(address)
	for address+uintptr(c.size&^marked) <= target {
		address += uintptr(c.size &^ marked)
		c = cellAt(address)
	}
	if m.last = address; c.size&marked == 0 && c.link != isHole {
		if c.link == 0 && uintptr(c.size) > m.largestSize {
			m.largest, m.largestSize = address, uintptr(c.size)
		}
		c.size |= marked
		m.work += 64
		if c.link != 0 {
			m.pending = append(m.pending, uint32(address))
		}
	}
}

func (m *marker) scanWords(start, end uintptr) {
	for address := start; address+wordSize <= end; address += wordSize {
		m.mark(*(*uintptr)(pointer(address)))
	}
}

// scanObject marks what an object points to. It holds one value of its type, or an array of them.
func (m *marker) scanObject(address uintptr) {
	c := cellAt(address)
	t, end := (*goType)(pointer(uintptr(c.link))), address+uintptr(c.size&^marked)
	m.work += end - address
	if t.flags&noMask != 0 {
		m.scanWords(address+headerSize, end)
	} else {
		m.scanValues(address+headerSize, end, t)
	}
}

func (m *marker) scanValues(start, end uintptr, t *goType) {
	// A mask is padded to whole words.
	for first := uintptr(0); first < t.pointerBytes; first += 64 * wordSize {
		mask := load(t.mask, first/64)
		for value := start + first; value < end; value += t.size {
			for rest := mask; rest != 0; rest &= rest - 1 {
				if at := value + wordSize*uintptr(bits.TrailingZeros64(rest)); at < end && *(*uintptr)(pointer(at)) != 0 {
					m.mark(*(*uintptr)(pointer(at)))
				}
			}
		}
	}
}

// sweep joins each row of unmarked cells into one hole, and returns the size of the rest.
func sweep() (live uintptr) {
	heap.bins = [32]uint32{}
	free := heap.start
	for address := heap.start; address < heap.end; {
		c := cellAt(address)
		next := address + uintptr(c.size&^marked)
		if c.size&marked != 0 {
			c.size &^= marked
			addHole(free, address-free)
			free, live = next, live+next-address
		} else if stressed && c.link != isHole {
			for word := address; word < next; word += wordSize {
				*(*uintptr)(pointer(word)) = 0xdeadbeef_deadbeef
			}
		}
		address = next
	}
	heap.end = free
	return live
}
