package slots

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// CollectLLVM lists the uses of a pointer to size bytes. If stop is set, it ends
// at the first escape that is no phi or select, and returns that.
func (s *Uses) CollectLLVM(f *llvm.Func, root ir.Value, size int64, stop bool) ir.Value {
	s.reset(root, size)
	for i := 0; i < len(s.Addresses); i++ {
		address := s.Addresses[i]
		for u := f.FirstUse(address.Value); u != 0; u = f.NextUse(u) {
			user := f.User(u)
			op := f.Op(user)
			if (op == llvm.GetElementPtr || op == llvm.BitCast || op == llvm.AddrSpaceCast) && llvm.IsPointer(f.Type(user)) {
				s.Addresses = append(s.Addresses, derive(f, address, user))
				continue
			}
			kind, length := classify(f, u, user)
			if kind == Escape && stop && op != ir.Phi && op != llvm.Select {
				return user
			}
			use := Use{Part: address.Part, Inst: user, Operand: u, Kind: kind}
			switch {
			case length == toTheEnd && !address.Vague:
			case kind == Describe:
				use.Begin = use.End
			case address.Vague || length == anywhere || length > size-address.Begin:
				use.Begin, use.Kind = 0, blur(kind)
			case length == llvm.UnknownSize:
				use.Kind = blur(kind)
			default:
				if use.End = use.Begin + length; kind == Load || kind == Store {
					use.Type = f.AccessType(user)
				}
			}
			s.add(use)
		}
	}
	return 0
}

// Lengths that are no number. One of llvm.UnknownSize ends somewhere after its address.
const (
	anywhere = llvm.UnknownSize - 1 // may also reach back from its address
	toTheEnd = llvm.UnknownSize - 2
)

// blur returns what a use amounts to if its extent is not known.
func blur(kind Kind) Kind {
	switch {
	case kind <= Destroy:
		return Inspect
	case kind <= Fill:
		return PartialStore
	case kind == Restart:
		return Marker
	}
	return kind
}

func derive(f *llvm.Func, from Address, user ir.Value) Address {
	if from.Value = user; f.Op(user) == llvm.GetElementPtr {
		offset, constant := f.ConstantOffset(user)
		if from.Vague = from.Vague || !constant || offset < -from.Begin || offset > from.End-from.Begin; !from.Vague {
			from.Begin += offset
		}
	}
	return from
}

// classify returns what the user does with the address in u, and to how many bytes.
func classify(f *llvm.Func, u ir.Use, user ir.Value) (Kind, int64) {
	index := f.OperandIndex(user, u)
	switch op := f.Op(user); op {
	case llvm.Load, llvm.Store, llvm.AtomicRMW, llvm.CmpXchg:
		size := f.Module.StoreSize(f.AccessType(user))
		switch {
		case (op == llvm.Store) == (index == 0):
			return Escape, anywhere
		case op > llvm.Store || !f.IsSimple(user) || countLeaves(f.Module, f.AccessType(user), 0) > mostLeaves:
			return InOut, size
		case op == llvm.Load:
			return Load, size
		}
		return Store, size
	case llvm.Debug:
		return Describe, toTheEnd
	case llvm.ICmp:
		return Inspect, anywhere
	case llvm.Call, llvm.Invoke:
		return classifyCall(f, user, index-1)
	}
	return Escape, anywhere
}

func classifyCall(f *llvm.Func, call ir.Value, arg int) (Kind, int64) {
	args := f.Args(call)
	switch id := f.IntrinsicOf(call); {
	case id == llvm.Assume || id == llvm.LifetimeEnd:
		return Marker, anywhere
	case arg < 0 || arg >= len(args):
		return Escape, anywhere
	case id == llvm.LifetimeStart:
		// Before LLVM 22 the marker has a size, which is -1 for the whole object.
		if size, constant := f.IntValue(args[0]); constant && size >= 0 {
			return Restart, size
		}
		return Restart, toTheEnd
	case id.IsTransfer():
		length, constant := f.IntValue(args[2])
		if !constant || length < 0 {
			length = llvm.UnknownSize
		}
		switch {
		case f.IsVolatileTransfer(call):
			return InOut, length
		case id == llvm.MemSet:
			return Fill, length
		case arg == 0:
			return CopyIn, length
		}
		return CopyOut, length
	}
	switch attrs := f.ArgAttrs(call, f.Callee(call), arg); {
	case attrs.Has(llvm.ByVal):
		return Inspect, anywhere
	case !attrs.Has(llvm.NoCapture|llvm.CapturesOnlyAddress|llvm.CapturesOnlyReads) || attrs.Has(llvm.CapturedOnlyByReturn|llvm.Returned):
		return Escape, anywhere
	case attrs.Has(llvm.ReadOnly|llvm.ReadNone) || f.Effects(call)&llvm.WritesArguments == 0:
		return Inspect, anywhere
	}
	return InOut, anywhere
}

// mostLeaves is the largest aggregate whose loads and stores are taken apart.
const mostLeaves = 256

// countLeaves adds to count the parts of a type. The sum exceeds mostLeaves if one
// of them cannot be treated as bytes.
func countLeaves(m *llvm.Module, t ir.Type, count int) int {
	scalar := m.Scalar(t)
	switch {
	case llvm.IsAggregate(t):
		c := m.Composite(t)
		for i := uint64(0); i < c.Length && count <= mostLeaves; i++ {
			count = countLeaves(m, c.Element(i), count)
		}
	case m.StoreSize(t) <= 0 || m.StoreSize(t) > mostLeaves || llvm.KindOf(scalar) == llvm.KindPPCFP128,
		scalar != t && m.BitSize(scalar) != 8*m.AllocSize(scalar),
		llvm.IsPointer(scalar) && (m.IsNonIntegral(llvm.AddressSpace(scalar)) || m.BitSize(scalar)%8 != 0):
		return mostLeaves + 1
	}
	return count + 1
}
