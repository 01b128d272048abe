package slots

import (
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/sil"
)

// Layout numbers the leaves of one function's SIL types. Reset makes it ready.
type Layout struct {
	f      *sil.Func
	shapes []Shape // for each type
}

// Shape is how a type is taken apart. A leaf has no fields and a size of one.
type Shape struct {
	Fields []sil.Field
	// Starts holds the first leaf of each field, and then Size.
	Starts []int64
	Size   int64
	nodes  int // zero until it is known
	depth  int
}

// A type that is larger or deeper than this counts as one leaf.
const mostNodes, deepestShape = 1 << 16, 32

// Reset starts on a function.
func (l *Layout) Reset(f *sil.Func) {
	clear(l.shapes)
	l.f, l.shapes = f, l.shapes[:0]
}

// Of returns the shape of a type.
func (l *Layout) Of(t ir.Type) Shape { return l.measure(t, 0) }

func (l *Layout) measure(t ir.Type, above int) Shape {
	if l.shapes = ir.Extended(l.shapes, int(t)+1); l.shapes[t].nodes != 0 {
		return l.shapes[t]
	}
	l.shapes[t] = Shape{Size: 1, nodes: 1}
	fields, ok := l.f.Fields(t)
	if !ok || above > deepestShape {
		return l.shapes[t]
	}
	s := Shape{Fields: fields, Starts: make([]int64, 1, len(fields)+1), nodes: 1}
	for _, field := range fields {
		inner := l.measure(field.Type, above+1)
		s.Size, s.nodes, s.depth = s.Size+inner.Size, min(s.nodes+inner.nodes, mostNodes), max(s.depth, inner.depth+1)
		s.Starts = append(s.Starts, s.Size)
	}
	// A type that contains itself has met its own stand-in, and stays a leaf.
	if s.nodes < mostNodes && s.depth <= deepestShape && (l.f.IsLoadable(t) || l.f.IsManaged(t)) {
		l.shapes[t] = s
	}
	return l.shapes[t]
}

// Field returns field i of a part that has the shape s.
func (s Shape) Field(p Part, i int) Part {
	return Part{p.Begin + s.Starts[i], p.Begin + s.Starts[i+1], s.Fields[i].Type}
}

// CollectSIL lists the uses of an alloc_stack or an alloc_box, and returns the type
// that it holds, or zero. An Address without a type is a reference to the box.
func (s *Uses) CollectSIL(l *Layout, root ir.Value) ir.Type {
	f := l.f
	content := f.Pointee(f.Type(root))
	if f.Op(root) == sil.AllocBox {
		content = boxContent(f, root, 0)
	}
	if content == 0 {
		return 0
	}
	whole, shared := Part{End: l.Of(content).Size, Type: content}, false
	if s.reset(root, whole.End); f.Op(root) == sil.AllocStack {
		s.Addresses[0].Type = content
	}
	for i := 0; i < len(s.Addresses); i++ {
		address := s.Addresses[i]
		for operand, user := range f.Uses(address.Value) {
			u, op := Use{Part: address.Part, Inst: user, Operand: operand}, f.Op(user)
			switch {
			case op == sil.DebugValue:
				u.Kind = Describe
			case address.Type != 0:
				if !s.classifySIL(l, address, &u) {
					continue
				}
			case op == sil.ProjectBox:
				s.Addresses = append(s.Addresses, Address{Part: whole, Value: user})
				continue
			case op == sil.BeginBorrow || op == sil.CopyValue || op == sil.MoveValue:
				shared, s.Addresses = shared || op == sil.CopyValue, append(s.Addresses, Address{Part: address.Part, Value: user})
				continue
			case op == sil.DestroyValue || op == sil.StrongRelease || op == sil.ReleaseValue:
				u.Part, u.Kind, u.Takes = whole, Destroy, true
			case op == sil.StrongRetain || op == sil.RetainValue:
				u.Kind, shared = Marker, true
			case op == sil.EndBorrow || op == sil.DeallocBox:
				u.Kind = Marker
			default:
				u.Kind = Escape
			}
			if u.Kind == Escape {
				u.Part = Part{End: max(whole.End, 1)}
			}
			s.add(u)
		}
	}
	for i := range s.List {
		settle(f, &s.List[i], shared)
	}
	return content
}

// boxContent returns the type of the only field of a box, as a projection shows it, or zero.
func boxContent(f *sil.Func, box ir.Value, depth int) (content ir.Type) {
	if text := f.TypeText(f.Type(box)); strings.Count(text, "var ")+strings.Count(text, "let ") != 1 || depth > 4 {
		return 0
	}
	for _, user := range f.Uses(box) {
		switch f.Op(user) {
		case sil.ProjectBox:
			content = f.Pointee(f.Type(user))
		case sil.BeginBorrow, sil.CopyValue, sil.MoveValue:
			content = boxContent(f, user, depth+1)
		}
		if content != 0 {
			break
		}
	}
	return content
}

// settle takes the type of a use's part into account. Shared says that it is not known which release of the box is the last.
func settle(f *sil.Func, u *Use, shared bool) {
	switch {
	case u.Kind > Fill:
		u.Takes, u.Assigns = false, false
	// Code that other modules inline may not know the layout that this file shows.
	case (u.Kind == CopyIn || u.Kind == CopyOut) && f.HasAttribute("[serialized"):
		obscure(u)
	case f.IsTrivial(u.Type):
		if u.Takes, u.Assigns = false, false; u.Kind == Destroy {
			u.Kind = Marker
		}
	case shared && u.Kind == Destroy && f.Op(u.Inst) != sil.DestroyAddr:
		u.Kind, u.Takes = Inspect, false
	case f.IsLoadable(u.Type) || (u.Kind == Store || u.Kind == Load) && !u.Assigns && (!f.OSSA || f.IsManaged(u.Type)):
	case u.Kind == Store && f.Has(u.Inst, sil.Trivial): // nothing is owed, but it is not known how to copy the value
		u.Kind = PartialStore
	default:
		obscure(u)
	}
}

// obscure turns a use into one that cannot be taken apart.
func obscure(u *Use) {
	if u.Kind <= Destroy && !u.Takes {
		u.Kind = Inspect
	} else if u.Kind <= Fill {
		u.Kind = InOut
	}
	u.Takes, u.Assigns = false, false
}

// classifySIL fills in a use of an address, and reports false if that only leads to another.
func (s *Uses) classifySIL(l *Layout, address Address, u *Use) bool {
	f, user := l.f, u.Inst
	index, derived := f.OperandIndex(user, u.Operand), Address{address.Part, user, address.Vague}
	u.Kind = Escape
	switch op := f.Op(user); op {
	case sil.StructElementAddr, sil.TupleElementAddr:
		shape, field := l.Of(address.Type), f.FieldIndex(user)
		if derived.Vague = derived.Vague || field < 0 || field >= len(shape.Fields); !derived.Vague {
			derived.Part = shape.Field(address.Part, field)
		}
		s.Addresses = append(s.Addresses, derived)
		return false
	case sil.BeginAccess:
		if !f.Has(user, sil.Signed) {
			s.Addresses = append(s.Addresses, derived)
			return false
		}
	case sil.Load, sil.LoadBorrow:
		if u.Kind, u.Takes = Load, f.Has(user, sil.Take); op == sil.LoadBorrow && isReborrowed(f, user) {
			u.Kind = Inspect
		} else if f.IsDiscarded(user) {
			obscure(u)
		}
	case sil.Store, sil.Assign:
		if index == 1 {
			u.Kind, u.Assigns = Store, f.Has(user, sil.Reassign) || op == sil.Assign && !f.Has(user, sil.Init)
		}
	case sil.CopyAddr:
		if u.Kind, u.Takes = CopyOut, f.Has(user, sil.Take); index == 1 {
			u.Kind, u.Takes, u.Assigns = CopyIn, false, !f.Has(user, sil.Init)
		}
		if f.Mnemonic(user) != "copy_addr" { // an explicit copy is meant to stay
			obscure(u)
		}
	case sil.DestroyAddr:
		u.Kind, u.Takes = Destroy, true
	case sil.EndAccess, sil.DeallocStack:
		u.Kind = Marker
	case sil.Apply, sil.TryApply, sil.BeginApply, sil.Yield:
		switch f.ConventionAt(user, index) {
		case "@in_guaranteed":
			u.Kind = Inspect
		case "@inout_aliasable": // may be written, between other accesses, until the coroutine ends
			if op != sil.BeginApply {
				u.Kind = InOut
			}
		case "@inout", "@in", "@out", "@in_constant", "@in_cxx":
			u.Kind = InOut
		}
	case sil.MarkDependence:
		if index == 1 {
			u.Kind = Inspect
		}
	default:
		switch name := " " + f.Mnemonic(user) + " "; {
		case op == sil.PayloadAddr || strings.Contains(" init_existential_addr open_existential_addr ", name):
			u.Kind, derived.Vague = InOut, true
			s.Addresses = append(s.Addresses, derived)
		case strings.Contains(" switch_enum_addr select_enum_addr value_metatype existential_metatype fix_lifetime ", name):
			u.Kind = Inspect
		case strings.Contains(" inject_enum_addr deinit_existential_addr checked_cast_addr_br unconditional_checked_cast_addr ", name):
			u.Kind = InOut
		}
	}
	if address.Vague {
		obscure(u)
	}
	return true
}

// isReborrowed reports whether a borrow's scope may go on in another value.
func isReborrowed(f *sil.Func, borrow ir.Value) bool {
	for _, user := range f.Uses(borrow) {
		if op := f.Op(user); op == ir.Phi || op == sil.Unknown || op == sil.ConvertKind || sil.Leaves(op) {
			return true
		}
	}
	return false
}
