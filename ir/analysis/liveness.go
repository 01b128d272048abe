package analysis

import "github.com/optlet/optlet/ir"

// Liveness finds the blocks in which one value or variable is live, by walking
// back from its uses to its definitions. It costs no more than the live range.
// Call Reset, then Define for every definition, then Use for every use.
type Liveness struct {
	// LiveIn lists the blocks on whose entry the value is live.
	LiveIn []ir.Block
	// Skip, if set, may return a block at whose end the search goes on instead of
	// before b. The caller then has to account for the blocks between them.
	Skip func(b ir.Block) ir.Block

	graph   *CFG
	states  []liveState
	touched []ir.Block
}

type liveState uint8

const (
	defines liveState = 1 << iota
	liveIn
	liveOut
)

// Reset starts on another value.
func (l *Liveness) Reset(graph *CFG) {
	for _, b := range l.touched {
		l.states[b] = 0
	}
	l.graph, l.touched, l.LiveIn = graph, l.touched[:0], l.LiveIn[:0]
	l.states = ir.Extended(l.states, len(graph.visits))
}

// Define says that b defines the value.
func (l *Liveness) Define(b ir.Block) { l.mark(b, defines) }

// Use says that b uses the value before any definition in b.
func (l *Liveness) Use(b ir.Block) {
	next := len(l.LiveIn)
	if l.mark(b, liveIn) {
		l.LiveIn = append(l.LiveIn, b)
	}
	for ; next < len(l.LiveIn); next++ {
		b = l.LiveIn[next]
		preds := l.graph.Preds(b)
		if l.Skip != nil {
			if above := l.Skip(b); above != b {
				preds = []ir.Block{above}
			}
		}
		for _, pred := range preds {
			l.mark(pred, liveOut)
			if l.states[pred]&defines == 0 && l.mark(pred, liveIn) {
				l.LiveIn = append(l.LiveIn, pred)
			}
		}
	}
}

// IsLiveIn reports whether the value is live on entry to b.
func (l *Liveness) IsLiveIn(b ir.Block) bool { return l.states[b]&liveIn != 0 }

// IsLiveOut reports whether the value is live on entry to some successor of b.
func (l *Liveness) IsLiveOut(b ir.Block) bool { return l.states[b]&liveOut != 0 }

// mark reports whether the state is new.
func (l *Liveness) mark(b ir.Block, state liveState) bool {
	old := l.states[b]
	if old == 0 {
		l.touched = append(l.touched, b)
	}
	l.states[b] |= state
	return old&state == 0
}
