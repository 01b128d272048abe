package dsa

// Components finds the strongly connected components of a graph on the numbers
// below count, by Tarjan's algorithm, and reports each after those that it leads
// to. Edge returns successor i of a vertex, or -1 if it has no more.
func Components(count int, edge func(from, i int) int, report func(members []int, cyclic bool)) {
	type frame struct {
		vertex, next, place int
		loops               bool
	}
	var frames []frame
	var open []int
	low := make([]int32, count) // from one: the lowest place in open that a vertex reaches
	enter := func(v int) {
		open = append(open, v)
		low[v], frames = int32(len(open)), append(frames, frame{vertex: v, place: len(open)})
	}
	for root := range count {
		if low[root] == 0 {
			enter(root)
		}
		for len(frames) > 0 {
			top := &frames[len(frames)-1]
			v := top.vertex
			switch to := edge(v, top.next); {
			case to < 0:
				if frames = frames[:len(frames)-1]; int(low[v]) == top.place {
					members := open[top.place-1:]
					for _, member := range members {
						low[member] = int32(count + 1)
					}
					report(members, top.loops || len(members) > 1)
					open = open[:top.place-1]
				}
			case low[to] == 0:
				enter(to) // the edge is looked at again on the way back
			default:
				low[v], top.loops = min(low[v], low[to]), top.loops || to == v
				top.next++
			}
		}
	}
}
