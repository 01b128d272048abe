package poolalloc

import "github.com/optlet/optlet/ir/analysis/dsa"

// shape is where a node stands in its graph.
type shape struct {
	postorder             int32
	cyclic, selfRecursive bool
	// pointedTo says that memory points to it, and repeated that an array or a cycle does.
	pointedTo, repeated bool
	// above is a pool of its predecessors, and severalAbove says that there are others.
	above        *Pool
	severalAbove bool
}

func isArray(facts *dsa.Facts) bool { return facts.Stride != 0 || facts.Size.Varies() }

func (p *Plan) findShapes() {
	p.shapes = make([]shape, p.NumNodes())
	successor := func(from, i int) int {
		if fields := p.Fields(dsa.Node(from)); i < len(fields) {
			return int(p.Find(fields[i].Target).Node)
		}
		return -1
	}
	count := int32(0)
	dsa.Components(len(p.shapes), successor, func(members []int, cyclic bool) {
		count += int32(len(members))
		for i, n := range members {
			own, facts := &p.shapes[n], p.Facts(dsa.Node(n))
			own.postorder, own.cyclic = count-int32(i), cyclic
			for j := 0; facts.Flags&dsa.Register == 0 && successor(n, j) >= 0; j++ {
				to := &p.shapes[successor(n, j)]
				to.pointedTo, to.repeated = true, to.repeated || cyclic || isArray(facts)
				own.selfRecursive = own.selfRecursive || to == own
			}
		}
	})
}

// applyHeuristic returns the pool for a node that may safely have one, or why it
// gets none. The node is local to fn, or global if that is nil. Nodes come in reverse postorder.
func (p *Plan) applyHeuristic(fn, owner *dsa.Function, n dsa.Node) (*Pool, string) {
	shape, facts, why := &p.shapes[n], p.Facts(n), ""
	switch p.Heuristic {
	case NoNodes:
		why = "the heuristic makes none"
	case AllInOneGlobalPool:
		if len(p.pools) > 0 {
			return p.pools[0], ""
		}
	case AllButUnreachableFromMemory:
		if !shape.pointedTo {
			why = "no memory object points to it"
		}
	case CyclicNodes:
		if !shape.cyclic {
			why = "it is on no cycle of the graph"
		}
	case SmartCoallesceNodes:
		switch above := shape.above; {
		case fn == nil && !shape.cyclic:
			why = "it is global, and on no cycle of the graph"
		case fn == nil && facts.Stride == 1, fn != nil && shape.selfRecursive:
		case isArray(facts):
			why = "it is an array"
		case fn == nil:
		case shape.severalAbove:
			why = "its predecessors are in several pools"
		case above != nil && above.owner == owner && !p.isOverAligned(facts) && !p.isOverAligned(&above.facts):
			return above, ""
		case !shape.repeated:
			why = "neither an array nor a cycle leads to it"
		}
	}
	if why != "" {
		return nil, why
	}
	p.pools = append(p.pools, &Pool{number: len(p.pools) + 1, owner: owner})
	return p.pools[len(p.pools)-1], ""
}

// join puts a node in a pool.
func (p *Plan) join(pool *Pool, n dsa.Node, local bool) {
	all, facts := &pool.facts, p.Facts(n)
	all.Flags, all.Size = all.Flags|facts.Flags, all.Size.Join(facts.Size)
	all.AlignLog, all.RequestLog = max(all.AlignLog, facts.AlignLog), max(all.RequestLog, facts.RequestLog)
	for _, field := range p.Fields(n) {
		if to := &p.shapes[p.Find(field.Target).Node]; local {
			to.above, to.severalAbove = pool, to.severalAbove || to.above != nil && to.above != pool
		}
	}
}
