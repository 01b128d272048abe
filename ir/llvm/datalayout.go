package llvm

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// DataLayout is what the target's layout string says.
type DataLayout struct {
	BigEndian bool
	// AllocaSpace and ProgramSpace are the address spaces of the stack and of code.
	AllocaSpace, ProgramSpace uint32

	globalSpace uint32
	specs       []layoutSpec
	nonIntegral []uint32
	// hasExternalState says that some pointers have more to them than their bits, as CHERI's do.
	hasExternalState bool
	// unknown says that the module names a target but not its layout, and that we
	// do not know the target: no size is then known.
	unknown bool
}

// layoutSpec is one entry such as "i64:64" or "p1:32:32".
type layoutSpec struct {
	letter byte
	key    uint32 // the width of the type, or a pointer's address space
	align  alignRange
	// The sizes of a pointer and of its offsets, in bits.
	pointerBits, indexBits int
	name                   string // of an address space
}

// alignRange is an alignment in bytes. Where the module leaves it open, LLVM's
// default and the target that finally compiles the module may differ; a size or
// an offset counts as known only if it is the same under both.
type alignRange struct{ low, high uint64 }

var defaultSpecs = [...]layoutSpec{
	{letter: 'i', key: 8, align: alignRange{1, 1}},
	{letter: 'i', key: 16, align: alignRange{2, 2}},
	{letter: 'i', key: 32, align: alignRange{4, 4}},
	{letter: 'i', key: 64, align: alignRange{4, 8}},
	{letter: 'i', key: 128, align: alignRange{4, 16}},
	{letter: 'p', align: alignRange{8, 8}, pointerBits: 64, indexBits: 64},
	{letter: 'a', align: alignRange{1, 1}},
}

// layoutForTriple returns the layout of the common targets, for a module that
// names only the target. It reports false for the others.
func layoutForTriple(triple string) (string, bool) {
	arch, rest, _ := strings.Cut(triple, "-")
	switch arch {
	case "x86_64", "aarch64", "arm64":
		return "p270:32:32-p271:32:32-i64:64", !strings.HasSuffix(rest, "x32") && !strings.HasSuffix(rest, "ilp32")
	case "riscv64", "powerpc64le":
		return "i64:64", true
	case "riscv32":
		return "p:32:32-i64:64", true
	case "wasm32":
		const layout = "p:32:32-p10:8:8-p20:8:8-i64:64-ni:1:10:20"
		if strings.HasSuffix(rest, "emscripten") {
			return layout + "-f128:64", true
		}
		return layout, true
	}
	return "", triple == ""
}

// parse reads a layout string, and returns the entry that it could not read.
func (d *DataLayout) parse(text string) (bad string, ok bool) {
	*d = DataLayout{specs: slices.Clone(defaultSpecs[:])}
	if text == "" {
		return "", true
	}
	d.specs[3].align.high = 4 // a layout that is silent on i64 means the default
	for entry := range strings.SplitSeq(text, "-") {
		if entry == "" || !d.parseEntry(entry) {
			return entry, false
		}
	}
	return "", true
}

func (d *DataLayout) parseEntry(entry string) bool {
	letter := entry[0]
	if strings.IndexByte("ifvapAPG", letter) < 0 && !strings.HasPrefix(entry, "ni:") {
		d.BigEndian = d.BigEndian && entry != "e" || entry == "E"
		return strings.IndexByte("eEmnSFs", letter) >= 0
	}
	body := strings.TrimLeft(entry[1:], "iue")
	flags := entry[1 : len(entry)-len(body)]
	var numbers []uint32
	for field := range strings.SplitSeq(body, ":") {
		field, _, _ = strings.Cut(field, "(")
		n, err := strconv.ParseUint(field, 10, kindShift)
		if err != nil && (field != "" || len(numbers) > 0) {
			return false
		}
		numbers = append(numbers, uint32(n))
	}
	switch letter {
	case 'A':
		d.AllocaSpace = numbers[0]
	case 'P':
		d.ProgramSpace = numbers[0]
	case 'G':
		d.globalSpace = numbers[0]
	case 'n':
		d.nonIntegral = append(d.nonIntegral, numbers[1:]...)
	default:
		if flags != "" {
			d.nonIntegral = append(d.nonIntegral, numbers[0])
			d.hasExternalState = d.hasExternalState || strings.Contains(flags, "e")
		}
		_, name, _ := strings.Cut(body, "(")
		name, _, _ = strings.Cut(name, ")")
		return d.addSpec(layoutSpec{letter: letter, key: numbers[0], name: name}, numbers[1:])
	}
	return true
}

func (d *DataLayout) addSpec(spec layoutSpec, numbers []uint32) bool {
	if spec.letter == 'p' && len(numbers) > 0 {
		spec.pointerBits, spec.indexBits = int(numbers[0]), int(numbers[0])
		if numbers = numbers[1:]; len(numbers) > 2 {
			spec.indexBits = int(numbers[2])
		}
		if spec.indexBits == 0 || spec.indexBits > spec.pointerBits {
			return false
		}
	}
	if len(numbers) == 0 || bits.OnesCount32(numbers[0]) > 1 {
		return false
	}
	align := max(uint64(numbers[0])/8, 1)
	spec.align = alignRange{align, align}
	if spec.letter == 'i' && spec.key == 64 && d.specs[4].align.low != d.specs[4].align.high {
		d.specs[4].align.low = align // i128 follows i64 until it is given
	}
	if old := d.find(spec.letter, spec.key); old != nil {
		*old = spec
	} else {
		d.specs = append(d.specs, spec)
	}
	return true
}

func (d *DataLayout) find(letter byte, key uint32) *layoutSpec {
	for i := range d.specs {
		if spec := &d.specs[i]; spec.letter == letter && spec.key == key {
			return spec
		}
	}
	return nil
}

func (d *DataLayout) pointer(space uint32) *layoutSpec {
	if space != 0 {
		if spec := d.find('p', space); spec != nil {
			return spec
		}
	}
	return &d.specs[5]
}

// spaceNamed returns the address space that has a name.
func (d *DataLayout) spaceNamed(name string) (space uint32, ok bool) {
	if i := indexOf([]string{"A", "G", "P"}, name); i >= 0 {
		return [...]uint32{d.AllocaSpace, d.globalSpace, d.ProgramSpace}[i], true
	}
	for i := range d.specs {
		if d.specs[i].name == name && name != "" {
			return d.specs[i].key, true
		}
	}
	return 0, false
}

// intAlign takes the narrowest entry that is wide enough, or else the widest.
func (d *DataLayout) intAlign(width uint32) alignRange {
	best := &d.specs[0]
	for i := range d.specs {
		spec := &d.specs[i]
		if spec.letter == 'i' && (best.key < width && spec.key > best.key || spec.key >= width && spec.key < best.key) {
			best = spec
		}
	}
	return best.align
}

// sizedAlign is for floats and vectors, which are naturally aligned unless listed.
func (d *DataLayout) sizedAlign(letter byte, width uint64) alignRange {
	if spec := d.find(letter, uint32(min(width, payloadMask))); spec != nil {
		return spec.align
	}
	natural := uint64(1) << bits.Len64(max((width+7)/8, 1)-1)
	return alignRange{natural, natural}
}

// IndexBits returns the width of offsets in an address space.
func (d *DataLayout) IndexBits(space uint32) int { return d.pointer(space).indexBits }

// IsNonIntegral reports whether the pointers of an address space have no stable bits.
func (d *DataLayout) IsNonIntegral(space uint32) bool { return slices.Contains(d.nonIntegral, space) }

// HasNonIntegral reports whether any address space is such.
func (d *DataLayout) HasNonIntegral() bool { return len(d.nonIntegral) > 0 }

// HasExternalState reports whether some pointers are lost if they are copied as integers.
func (d *DataLayout) HasExternalState() bool { return d.hasExternalState }

// IsOnlyAddress reports whether two pointers of an address space that compare equal have the same bits.
func (d *DataLayout) IsOnlyAddress(space uint32) bool {
	return d.pointer(space).pointerBits == d.IndexBits(space) && !d.IsNonIntegral(space)
}
