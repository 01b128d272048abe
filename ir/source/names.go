package source

import "unsafe"

// Names maps names to numbers. It does the job of a Go map, several times faster
// in WebAssembly on the long names of C++ and Swift, and is cheap to empty.
type Names struct {
	// A slot's low bits, as many as index slots, hold one past an index into entries.
	// The rest are those of the name's hash, so that a probe seldom reads another's entry.
	slots   []uint32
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
	entry, _ := n.probe(key, hashName(key))
	return entry
}

// Enter returns the entry for key, which it adds if there is none. The pointer
// is stale after the next Enter.
func (n *Names) Enter(key string) *Name {
	if 2*len(n.entries) >= len(n.slots) {
		n.grow()
	}
	hash := hashName(key)
	entry, slot := n.probe(key, hash)
	if entry == nil {
		n.entries = append(n.entries, Name{Key: key, hash: hash})
		entry, *slot = &n.entries[len(n.entries)-1], hash&^uint32(len(n.slots)-1)|uint32(len(n.entries))
	}
	return entry
}

// probe returns the entry for key, or else the free slot for it.
func (n *Names) probe(key string, hash uint32) (*Name, *uint32) {
	for at, mask := hash, uint32(len(n.slots)-1); ; at += probeStep(hash) {
		slot := &n.slots[at&mask]
		if *slot == 0 {
			return nil, slot
		}
		if index := *slot ^ hash&^mask; index <= mask && n.entries[index-1].Key == key {
			return &n.entries[index-1], nil
		}
	}
}

// probeStep is long, since names come in runs, and is mostly the same for all of a run.
func probeStep(hash uint32) uint32 { return hash>>16 | 1 }

func (n *Names) grow() {
	size := max(4*len(n.slots), 64)
	n.slots = append(n.slots[:0], make([]uint32, size)...)
	for i, mask := 0, uint32(size-1); i < len(n.entries); i++ {
		hash := n.entries[i].hash
		at := hash
		for n.slots[at&mask] != 0 {
			at += probeStep(hash)
		}
		n.slots[at&mask] = hash&^mask | uint32(i+1)
	}
}

// hashName adds the last byte unmixed. Names that count up then get slots side by
// side, which matters once the table is larger than the processor's cache.
func hashName(key string) uint32 {
	if key == "" {
		return 0
	}
	const multiplier = 0x9e3779b97f4a7c15
	text := unsafe.Slice(unsafe.StringData(key), len(key)-1)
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
	return uint32((hash^hash>>32)*multiplier>>32) + uint32(key[len(text)])
}
