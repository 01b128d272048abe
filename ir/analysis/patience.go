package analysis

// Patience shortens the searches in a function where thousands of them have run out
// of steps, as in a huge block of accesses that never alias. Its zero value is for a new function.
type Patience struct{ wasted int }

const mostWasted = 1 << 11

// Steps returns how long the next search may be, given the usual limit.
func (p *Patience) Steps(usual int) int {
	if p.wasted >= mostWasted {
		return usual / 4
	}
	return usual
}

// Ended is told how many steps a search has left.
func (p *Patience) Ended(steps int) {
	if steps < 0 {
		p.wasted++
	}
}
