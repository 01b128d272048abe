package source

import "unsafe"

// Names maps names to numbers. It does the job of a Go map, several times faster
// in WebAssembly on the long names of C++ and Swift, and is cheap to empty.
type Names struct {
	slots   []uint32 // one past an index into entries
	entries []Name
}

// Name is an entry of Names. The caller decides what its numbers mean.
type Name struct {
	Key          string
	Value, Count uint32
	hash         uint32
}

// Reset empties the table and keeps its buffers.
func (n *Names) Reset() {
	clear(n.entries)
	n.entries, n.slots = n.entries[:0], n.slots[:0]
}

// Find returns the entry for key, or nil. It does not change the table.
func (n *Names) Find(key string) *Name {
	if len(n.slots) == 0 {
		return nil
	}
	if index := *n.probe(key, hashName(key)); index != 0 {
		return &n.entries[index-1]
	}
	return nil
}

// Enter returns the entry for key, which it adds if there is none. The pointer
// is stale after the next Enter.
func (n *Names) Enter(key string) *Name {
	if 2*len(n.entries) >= len(n.slots) {
		n.grow()
	}
	hash := hashName(key)
	slot := n.probe(key, hash)
	if *slot == 0 {
		n.entries = append(n.entries, Name{Key: key, hash: hash})
		*slot = uint32(len(n.entries))
	}
	return &n.entries[*slot-1]
}

func (n *Names) probe(key string, hash uint32) *uint32 {
	for at, mask := hash, uint32(len(n.slots)-1); ; at++ {
		slot := &n.slots[at&mask]
		if *slot == 0 {
			return slot
		}
		if entry := &n.entries[*slot-1]; entry.hash == hash && entry.Key == key {
			return slot
		}
	}
}

func (n *Names) grow() {
	size := max(4*len(n.slots), 64)
	n.slots = append(n.slots[:0], make([]uint32, size)...)
	for i := range n.entries {
		at := int(n.entries[i].hash) & (size - 1)
		for n.slots[at] != 0 {
			at = (at + 1) & (size - 1)
		}
		n.slots[at] = uint32(i + 1)
	}
}

func hashName(key string) uint32 {
	const multiplier = 0x9e3779b97f4a7c15
	text := unsafe.Slice(unsafe.StringData(key), len(key))
	hash := uint64(len(text))
	switch size := len(text); {
	case size >= 8:
		for at := 0; at < size-8; at += 8 {
			hash = (hash ^ hash>>32 ^ Load(text, at)) * multiplier
		}
		hash ^= Load(text, size-8)
	case size >= 4:
		hash ^= uint64(loadHalf(text))<<32 | uint64(loadHalf(text[size-4:]))
	case size > 0:
		hash |= uint64(text[0])<<8 | uint64(text[size/2])<<16 | uint64(text[size-1])<<24
	}
	hash = (hash ^ hash>>29) * multiplier
	return uint32((hash ^ hash>>32) * multiplier >> 32)
}
