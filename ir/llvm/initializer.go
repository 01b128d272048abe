package llvm

import "github.com/optlet/optlet/ir"

// LoadConstant returns what a load of a type finds at an offset from base, if
// base is a constant global whose content is known there; or zero.
func (f *Func) LoadConstant(base ir.Value, offset int64, t ir.Type) ir.Value {
	if f.Op(base) != GlobalRef {
		return 0
	}
	g, m := f.Global(base), f.Module
	size := m.StoreSize(t)
	if !g.Constant || !g.HasFixedInitializer() || size <= 0 || offset < 0 || offset > m.StoreSize(g.ValueType)-size {
		return 0
	}
	if v := f.initializerPart(g.Initializer, offset, t); v != 0 || size > 8 || !m.IsPlainBits(t) {
		return v
	}
	// The load spans several elements.
	b, whole := Builder{F: f}, f.Zero(IntType(int(8*size)))
	for i := range size {
		part := f.initializerPart(g.Initializer, offset+i, I8)
		if f.Op(part) == ir.Undef {
			continue // zero will do
		} else if f.Op(part) != ConstInt {
			return 0
		}
		whole = b.Insert(whole, part, i)
	}
	return b.Convert(whole, t)
}

// initializerPart descends in the module's constants, so that a large table is not imported for one entry.
func (f *Func) initializerPart(v ir.Value, offset int64, t ir.Type) ir.Value {
	m, pool := f.Module, &f.Module.Constants
	for pool.Op(v) == ConstAggregate {
		index, start, ok := m.elementHolding(pool.Type(v), offset, t)
		if !ok {
			break
		}
		v, offset = pool.Operand(v, int(index)), offset-start
	}
	switch op := pool.Op(v); {
	case op == ir.Undef:
		return f.Undef(t)
	case op == ConstString && t == I8:
		return f.Int(I8, int64(m.stringBytes(v)[offset]))
	case op == ConstZero && f.CanSplat(f.Zero(I8), t):
		return f.Zero(t)
	case pool.NumOperands(v) > mostLanes || !m.CanExtract(pool.Type(v), offset, t):
		return 0
	}
	return Builder{F: f}.Extract(f.Import(v), offset, t)
}

// stringBytes is StringBytes for one of the module's constants, which it decodes only once.
func (m *Module) stringBytes(v ir.Value) string {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.decoded = ir.Extended(m.decoded, int(v)+1); m.decoded[v] == "" {
		m.decoded[v] = m.Constants.StringBytes(v)
	}
	return m.decoded[v]
}
