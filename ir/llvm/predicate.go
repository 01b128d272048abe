package llvm

// Predicate is the condition of a comparison, as the set of outcomes for which
// it holds. Negating, swapping and implying are then operations on bits.
type Predicate uint8

// The outcomes of a comparison, and whether integers are taken as signed.
const (
	Equal Predicate = 1 << iota
	Greater
	Less
	Unorderable // a float operand is NaN
	Signed

	NotEqual = Greater | Less
)

var (
	floatPredicates = [...]string{
		"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	}
	intPredicates = [...]string{
		Equal: "eq", Greater: "ugt", Greater | Equal: "uge", Less: "ult", Less | Equal: "ule", NotEqual: "ne",
		Signed | Greater: "sgt", Signed | Greater | Equal: "sge", Signed | Less: "slt", Signed | Less | Equal: "sle",
	}
)

// Swapped returns the predicate that gives the same result on swapped operands.
func (p Predicate) Swapped() Predicate { return p&^NotEqual | p&Greater<<1 | p&Less>>1 }

// Negated returns the predicate that holds exactly when p does not.
func (p Predicate) Negated(float bool) Predicate {
	if float {
		p ^= Unorderable
	}
	return p ^ (Equal | NotEqual)
}

// IsEquality reports whether the integer predicate p is eq or ne.
func (p Predicate) IsEquality() bool { return p == Equal || p == NotEqual }
