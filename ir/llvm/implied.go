package llvm

import (
	"cmp"

	"github.com/optlet/optlet/ir"
)

// IsNumber reports whether x is an integer constant that no other constant equals.
func (f *Func) IsNumber(x ir.Value) bool { return f.Op(x) == ConstInt && Width(f.Type(x)) <= 64 }

// Holds reports whether an integer predicate holds for two sign-extended constants.
func (p Predicate) Holds(x, y int64) bool {
	if p&Signed != 0 {
		return p&Outcome(cmp.Compare(x, y)) != 0
	}
	return p&Outcome(cmp.Compare(uint64(x), uint64(y))) != 0
}

// Implied returns the result of "icmp asked x, bound" where "icmp holds x, right"
// is true; or zero if that does not settle it.
func (f *Func) Implied(holds Predicate, right ir.Value, asked Predicate, bound ir.Value) ir.Value {
	if f.IsNumber(right) && f.IsNumber(bound) {
		// Both comparisons are constant between these points, so each stands for its range.
		r, b, spare := int64(f.Bits(right)), int64(f.Bits(bound)), 64-Width(f.Type(bound))
		var answer ir.Value
		for _, n := range [...]int64{r, r + 1, b, b + 1, 0, -1 << (63 - spare)} {
			if n = n << spare >> spare; holds.Holds(n, r) {
				result := f.Bool(asked.Holds(n, b))
				if answer != 0 && answer != result {
					return 0
				}
				answer = result
			}
		}
		return answer
	}
	sameOrder := (asked^holds)&Signed == 0 || asked.IsEquality() || holds.IsEquality()
	if holds &^= Signed; bound == right && sameOrder && (holds&asked == 0 || holds&asked == holds) {
		return f.Bool(holds&asked != 0)
	}
	return 0
}
