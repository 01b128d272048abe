package mem2reg

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/sil"
)

const (
	deepestProjection = 32
	mostFields        = 64 // a split multiplies each access of the whole by this
)

// survey is what the uses of one alloc_stack show.
type survey struct {
	f         *sil.Func
	addresses []address
	accesses  []ir.Value
	markers   []ir.Value // begin_access and end_access

	managed bool
	// loadable says that the whole is loaded or stored, so it can be a value.
	loadable bool
	// Each of these is an instruction of its kind, or zero.
	direct  ir.Value // moves a value in or out, other than through a store_borrow
	lent    ir.Value // a store_borrow
	partial ir.Value // changes only a part, so the slot has to be split
	rigid   ir.Value // needs the slot in one piece
}

// address is the slot's address, or one that is derived from it.
type address struct {
	value      ir.Value
	depth      int // in projections and casts
	cast, lent bool
}

// take surveys a slot, or returns an instruction that keeps it in memory, and the
// words that lead up to that instruction's name.
func (s *survey) take(f *sil.Func, alloc ir.Value) (blocker ir.Value, why string) {
	*s = survey{f: f, addresses: append(s.addresses[:0], address{value: alloc}), accesses: s.accesses[:0], markers: s.markers[:0]}
	for i := 0; i < len(s.addresses); i++ {
		for u, user := range f.Uses(s.addresses[i].value) {
			if why := s.classify(s.addresses[i], user, f.OperandIndex(user, u)); why != "" {
				return user, why
			}
		}
	}
	typ := f.Pointee(f.Type(alloc))
	s.managed = f.OSSA && (s.managed || f.IsManaged(typ))
	switch {
	case s.managed && f.Has(alloc, sil.DynamicLifetime):
		return alloc, "whether it holds a value is known only at run time, says"
	case s.lent != 0 && s.direct != 0:
		return s.direct, "it holds a borrow, but is also used by"
	case s.partial != 0 && s.rigid != 0:
		return s.rigid, "its fields change one by one, but it is needed in one piece by"
	// Code that other modules inline may not know the layout that this file shows.
	case s.direct != 0 && !s.loadable && (!f.IsLoadable(typ) || f.HasAttribute("[serialized")):
		return s.direct, "its type may be address-only, and it is used by"
	}
	return 0, ""
}

func (s *survey) classify(a address, user ir.Value, operand int) (why string) {
	f := s.f
	switch op := f.Op(user); {
	case op == sil.BeginAccess && !f.Has(user, sil.Signed):
		s.markers, a.value = append(s.markers, user), user
		s.addresses = append(s.addresses, a)
		return ""
	case op == sil.EndAccess:
		s.markers = append(s.markers, user)
		return ""
	case op == sil.StructElementAddr || op == sil.TupleElementAddr || op == sil.AddrCast:
		return s.project(a, user)
	case op == sil.StoreBorrow && operand == 1 && a.depth == 0 && !a.lent:
		s.managed = s.managed || f.Ownership(f.Operand(user, 0)) != sil.None
		s.lent, s.addresses = user, append(s.addresses, address{value: user, lent: true})
	case op == sil.DeallocStack || op == sil.EndBorrow && f.Op(a.value) == sil.StoreBorrow:
	case op == sil.DebugValue && !a.cast:
	case op == sil.Load || op == sil.LoadBorrow || op == sil.DestroyAddr || op == sil.Store && operand == 1 || op == sil.CopyAddr:
		if why := s.access(a, user, operand); why != "" {
			return why
		}
	case op == sil.MarkUninitialized || op == sil.MarkUnresolved:
		return "it has yet to be checked, as raw SIL asks with"
	default:
		return "its address is used by"
	}
	s.accesses = append(s.accesses, user)
	return ""
}

func (s *survey) project(a address, user ir.Value) (why string) {
	f := s.f
	switch isCast := f.Op(user) == sil.AddrCast; {
	case a.depth == deepestProjection:
		return "it is nested too deeply for"
	case isCast && a.depth > 0: // in memory, the result may reach into the next field
		return "a part of it is cast by"
	case a.cast && !f.IsTrivial(f.Pointee(f.Type(a.value))):
		return "it is cast, and then taken apart by"
	case isCast || a.depth == 0 && f.FieldIndex(user) < 0:
		s.rigid, a.cast = user, isCast
	}
	s.addresses = append(s.addresses, address{user, a.depth + 1, a.cast, a.lent})
	return ""
}

func (s *survey) access(a address, user ir.Value, operand int) (why string) {
	f, op := s.f, s.f.Op(user)
	changes := op == sil.Store || op == sil.DestroyAddr || operand == 1 || f.Has(user, sil.Take)
	if !a.lent {
		s.direct = user
	}
	switch typ := f.Pointee(f.Type(a.value)); {
	case a.lent && changes:
		return "it holds a borrow, but is changed by"
	case a.cast && (changes || op != sil.Load):
		return "it is used as another type by"
	case op == sil.Load && f.IsDiscarded(user):
		return "Swift 6.0 can discard a value only straight from memory, as after"
	case op == sil.CopyAddr:
		if !f.IsTrivial(typ) && !f.IsManaged(typ) || f.Mnemonic(user) != "copy_addr" {
			return "its type may be address-only, and it is used by"
		}
	case op == sil.LoadBorrow && mayEndUnseen(f, user):
		return "an unknown instruction may end the borrow from"
	case op == sil.LoadBorrow && isHandedOn(f, user):
		if s.rigid = user; a.depth > 0 {
			return "a block argument takes over the borrow of a part of it from"
		}
	}
	if op == sil.Load || op == sil.Store {
		s.managed = s.managed || f.Has(user, sil.Take|sil.Copy|sil.Init|sil.Reassign) && !a.cast
		s.loadable = s.loadable || a.depth == 0
	}
	if changes && a.depth > 0 {
		if s.partial = user; !s.canSplit(a.value) {
			return "it cannot be split into fields, and a part is changed by"
		}
	}
	return ""
}

// canSplit reports whether each aggregate around a part can be taken apart.
func (s *survey) canSplit(part ir.Value) bool {
	for f := s.f; f.Op(part) != sil.AllocStack; part = f.Operand(part, 0) {
		if f.Op(part) == sil.BeginAccess {
			continue
		}
		if fields, ok := f.Fields(f.Pointee(f.Type(f.Operand(part, 0)))); !ok || len(fields) > mostFields || f.FieldIndex(part) < 0 {
			return false
		}
	}
	return true
}

// isHandedOn reports whether a block argument continues, or depends on, a borrow.
func isHandedOn(f *sil.Func, borrow ir.Value) bool {
	for _, user := range f.Uses(borrow) {
		if f.Op(user) == ir.Phi || f.Op(user) == sil.Borrowed {
			return true
		}
	}
	return false
}

// mayEndUnseen reports whether only an unknown instruction can be what ends a borrow.
func mayEndUnseen(f *sil.Func, borrow ir.Value) (unknown bool) {
	for _, user := range f.Uses(borrow) {
		if f.Op(user) == sil.EndBorrow {
			return false
		}
		unknown = unknown || f.Op(user) == sil.Unknown
	}
	return unknown
}
