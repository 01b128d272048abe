package ir_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/optlet/optlet/ir"
)

const (
	someOp   = ir.DialectOps
	someType = ir.Type(1)
)

func newFunc() *ir.Func {
	f := new(ir.Func)
	f.Reset("")
	return f
}

// useModel keeps each value's operands in a plain slice, beside the real ones.
type useModel struct {
	*rand.Rand
	f        *ir.Func
	values   []ir.Value
	operands map[ir.Value][]ir.Value
}

func (m *useModel) pick() ir.Value { return m.values[m.IntN(len(m.values))] }

// pickList is usually short, and sometimes near the length where counts move out of the record.
func (m *useModel) pickList() []ir.Value {
	n := m.IntN(5)
	if m.IntN(12) == 0 {
		n = []int{253, 255, 509, 1020}[m.IntN(4)] + m.IntN(4)
	}
	list := make([]ir.Value, n)
	for i := range list {
		list[i] = m.pick()
	}
	return list
}

func (m *useModel) add(v ir.Value, operands []ir.Value) {
	m.values, m.operands[v] = append(m.values, v), operands
}

func (m *useModel) replaceAll(old, x ir.Value) {
	m.f.ReplaceAllUses(old, x)
	for _, list := range m.operands {
		for i := range list {
			if list[i] == old {
				list[i] = x
			}
		}
	}
}

func (m *useModel) edit() {
	f, v, x := m.f, m.pick(), m.pick()
	list := m.operands[v]
	switch choice := m.IntN(10); {
	case choice == 0:
		operands := m.pickList()
		m.add(f.New(someOp, someType, operands...), operands)
	case choice == 1:
		reserved := f.New(someOp, someType)
		f.ReserveOperands(reserved, len(m.pickList()))
		m.add(reserved, nil)
	case choice == 2:
		m.add(f.Clone(v, f.Operands(v)...), slices.Clone(list))
	case choice == 3:
		m.operands[v] = m.pickList()
		f.SetOperands(v, m.operands[v]...)
	case choice == 4:
		n := m.IntN(len(list) + 1)
		f.TruncateOperands(v, n)
		m.operands[v] = list[:n]
	case choice == 5:
		m.replaceAll(v, x)
	case choice == 6 && v != x:
		m.replaceAll(v, x)
		f.Erase(v)
		delete(m.operands, v)
		m.values = slices.DeleteFunc(m.values, func(other ir.Value) bool { return other == v })
	case choice == 7 && len(list) > 0:
		i := m.IntN(len(list))
		f.SetUse(f.UseAt(v, i), x)
		list[i] = x
	default:
		for _, operand := range m.pickList() {
			f.AppendOperand(v, operand)
			m.operands[v] = append(m.operands[v], operand)
		}
	}
}

func (m *useModel) check(t *testing.T) {
	t.Helper()
	type slot struct {
		user  ir.Value
		index int
	}
	want, got := map[slot]ir.Value{}, map[slot]ir.Value{}
	for _, v := range m.values {
		if !slices.Equal(m.f.Operands(v), m.operands[v]) {
			t.Fatalf("operands of %d: got %v, want %v", v, m.f.Operands(v), m.operands[v])
		}
		for i, x := range m.operands[v] {
			want[slot{v, i}] = x
		}
		for u, user := range m.f.Uses(v) {
			at := slot{user, m.f.OperandIndex(user, u)}
			if got[at] != 0 || m.f.Used(u) != v {
				t.Fatalf("the use list of %d has %v twice, or wrongly", v, at)
			}
			got[at] = v
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("the use lists hold %d uses, which are not the %d operands", len(got), len(want))
	}
}

func newUseModel(f *ir.Func, seed uint64) *useModel {
	m := &useModel{Rand: rand.New(rand.NewPCG(seed, 0)), f: f, operands: map[ir.Value][]ir.Value{}}
	m.add(f.New(someOp, someType), nil)
	return m
}

func TestUseListsMirrorOperandsUnderRandomEdits(t *testing.T) {
	f := newFunc()
	for seed := range uint64(60) {
		f.Reset("")
		m := newUseModel(f, seed)
		for step := range 200 {
			if m.edit(); step%20 == 19 {
				m.check(t)
			}
		}
	}
}

// A use has room for only 18 bits of its user.
func TestUsersAreFoundAmongValuesWithTheSameLowBits(t *testing.T) {
	const period = 1 << 18
	f := newFunc()
	m := newUseModel(f, 1)
	for round := 1; round <= 3; round++ {
		for range 150 {
			m.edit()
		}
		m.check(t)
		for f.NumValues() < round*period {
			f.New(someOp, someType)
		}
	}
}

func TestOperandsGrowOneAtATimeInLinearSpace(t *testing.T) {
	const count = 100_000
	f := newFunc()
	x, a, b := f.New(someOp, someType), f.New(someOp, someType), f.New(someOp, someType)
	for i := range count {
		f.AppendOperand(a, x)
		f.AppendOperand(b, a)
		if f.NumOperands(a) != i+1 || f.NumOperands(b) != i+1 {
			t.Fatalf("after %d appends there are %d and %d operands", i+1, f.NumOperands(a), f.NumOperands(b))
		}
	}
	if slots := f.UseAt(b, count); slots > 10*count {
		t.Errorf("%d operands took %d slots", 2*count, slots)
	}
}

func TestTheLoopOverUsesMayChangeTheCurrentOne(t *testing.T) {
	f := newFunc()
	x, y := f.New(someOp, someType), f.New(someOp, someType)
	user := f.New(someOp, someType, x, y, x, x)
	for u := range f.Uses(x) {
		f.SetUse(u, y)
	}
	if f.HasUses(x) || !slices.Equal(f.Operands(user), []ir.Value{y, y, y, y}) {
		t.Errorf("operands are %v", f.Operands(user))
	}
}

func TestTooManyOperandsAreRefused(t *testing.T) {
	defer func() {
		if raised := recover(); raised != (ir.TooLarge{}) {
			t.Errorf("got %v, want TooLarge", raised)
		}
	}()
	f := newFunc()
	f.ReserveOperands(f.New(someOp, someType), ir.MaxOperands)
}

func TestPhiEdgesMatchAModel(t *testing.T) {
	for seed := range uint64(50) {
		random, f := rand.New(rand.NewPCG(seed, 0)), newFunc()
		var blocks []ir.Block
		for range 6 {
			blocks = append(blocks, f.NewBlock(someType))
		}
		join, phis := blocks[0], []ir.Value{f.New(ir.Phi, someType), f.New(ir.Phi, someType)}
		f.Append(join, phis[0])
		f.Append(join, phis[1])
		valueFrom := func(phi ir.Value, b ir.Block) ir.Value { return f.Scalar(someOp, someType, uint64(phi)<<8|uint64(b)) }
		edges, total := map[ir.Block]int{}, 0
		for range 100 {
			from := blocks[random.IntN(len(blocks))]
			if edges[from] > 0 && random.IntN(3) > 0 {
				f.RemovePhiEdge(from, join)
				edges[from], total = edges[from]-1, total-1
			} else {
				f.AddIncoming(phis[0], valueFrom(phis[0], from), from)
				f.AddIncoming(phis[1], valueFrom(phis[1], from), from)
				edges[from], total = edges[from]+1, total+1
			}
			for _, phi := range phis {
				for _, b := range blocks {
					want := valueFrom(phi, b)
					if edges[b] == 0 {
						want = 0
					}
					if got := f.IncomingFrom(phi, b); got != want || f.NumIncoming(phi) != total {
						t.Fatalf("seed %d: got %d of %d entries, want %d of %d", seed, got, f.NumIncoming(phi), want, total)
					}
				}
			}
		}
	}
}
