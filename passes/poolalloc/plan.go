package poolalloc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis/dsa"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

// Plan is which pools there will be, and which functions they reach.
type Plan struct {
	*dsa.Analysis
	Options

	pools     []*Pool
	functions []function
	globals   map[dsa.Node]*descriptor
	shapes    []shape
	obstacle  string
	// personality is that of the cleanups which the pass adds, or "" if it can add none.
	personality string
}

// Pool is the home of the objects of one node, or of several.
type Pool struct {
	number int
	// owner creates and destroys it. A global pool has none.
	owner *dsa.Function
	facts dsa.Facts
	// slot is the size of every object, or zero if they differ.
	slot, align int64
	address     ir.Value // in the owner
}

// descriptor is the pool of a node as one function sees it, or as all do if the node is global.
type descriptor struct {
	node dsa.Node
	// own is the pool, unless there is none or callers pass it.
	own *Pool
	// pools are the first few that it can be, and refusal is why it can be null.
	pools   []*Pool
	refusal refusal
	// feeds are the callees' descriptors that it is passed as.
	feeds    []*descriptor
	passed   bool
	argument ir.Value
}

// refusal is why a node has no pool, with a place in the source or zero.
type refusal struct {
	text   string
	offset uint32
}

type function struct {
	// descriptors starts with those of the function's Outliving.
	descriptors []*descriptor
	byNode      map[dsa.Node]*descriptor
	called      bool
}

const (
	mostNamedPools = 4
	// mostOwnedPools bounds the code that each way out of a function gains, and mostDestroys that of all together.
	mostOwnedPools, mostDestroys = 256, 1 << 14
	// mallocAlign is the most that malloc promises on any target.
	mallocAlign = 16
	// largestSlot is the size above which objects come from malloc one by one.
	largestSlot = 512
)

// Plan analyzes a module and chooses its pools. It changes nothing.
func (o Options) Plan(m *pass.Module) *Plan {
	a := dsa.Analyze(m.Module, m.Bodies, m.Exempt, o.WholeProgram)
	p := &Plan{Analysis: a, Options: o, functions: make([]function, len(a.Functions)), globals: map[dsa.Node]*descriptor{}}
	p.obstacle, p.personality = obstacle(a), choosePersonality(a)
	p.findShapes()
	for _, fn := range a.Functions {
		for _, n := range fn.Outliving {
			d := p.descriptor(fn, n)
			if d.passed = true; fn.Entry {
				d.refusal.text = "it outlives a function that code outside the module can call"
			}
		}
	}
	var globals []*descriptor
	for _, fn := range a.Functions {
		globals = p.connect(fn, globals)
	}
	p.choose(nil, globals)
	for i, fn := range a.Functions {
		p.choose(fn, p.functions[i].descriptors[len(fn.Outliving):])
	}
	for _, pool := range p.pools {
		p.layOut(pool)
	}
	for i := range p.functions {
		globals = append(globals, p.functions[i].descriptors...)
	}
	passDown(globals)
	return p
}

func (p *Plan) lookUp(fn *dsa.Function, n dsa.Node) *descriptor {
	if p.Facts(n).Flags&dsa.Global != 0 {
		return p.globals[n]
	}
	return p.functions[fn.Index].byNode[n]
}

func (p *Plan) descriptor(fn *dsa.Function, n dsa.Node) *descriptor {
	d, state := p.lookUp(fn, n), &p.functions[fn.Index]
	if d != nil {
		return d
	}
	if d = (&descriptor{node: n}); p.Facts(n).Flags&dsa.Global != 0 {
		p.globals[n] = d
		return d
	}
	if state.byNode == nil {
		state.byNode = map[dsa.Node]*descriptor{}
	}
	state.byNode[n], state.descriptors = d, append(state.descriptors, d)
	return d
}

// connect makes the descriptors that a function's calls need, and adds the new global ones to a list.
func (p *Plan) connect(fn *dsa.Function, globals []*descriptor) []*descriptor {
	need := func(n dsa.Node) *descriptor {
		d := p.descriptor(fn, n)
		if len(p.globals) > len(globals) {
			globals = append(globals, d)
		}
		if fn.Concurrent && p.Facts(n).Flags&dsa.Global != 0 {
			d.refusal = refusal{"a global reaches it, and several threads may run the function", fn.Body.Header.Extent.Start}
		}
		return d
	}
	for i := range fn.Sites {
		s := &fn.Sites[i]
		if s.Object.Node != 0 {
			need(p.Find(s.Object).Node)
		}
		for j := range s.Targets {
			t := &s.Targets[j]
			callee := &p.functions[t.Index]
			callee.called = true
			for k := range t.Outliving {
				d := need(p.Image(t, k))
				d.feeds = append(d.feeds, callee.descriptors[k])
			}
		}
	}
	return globals
}

var reasons = [...]string{
	dsa.UnknownCode:    "it may reach unknown code, or come from there",
	dsa.Integer:        "its address may become an integer, or come from one",
	dsa.Visible:        "code outside the module can reach it through the definition",
	dsa.Unanalyzed:     "it reaches an optnone function or a coroutine",
	dsa.FixedSignature: "it is allocated or freed under a call that cannot pass a pool",
}

// choose decides for the nodes that a function owns, or with none for the global ones.
func (p *Plan) choose(fn *dsa.Function, descriptors []*descriptor) {
	if len(descriptors) == 0 {
		return
	}
	owner, lasting, before, most := fn, "", len(p.pools), 0
	if fn != nil {
		exits := len(fn.Body.AppendAll(fn.Body.AppendAll(nil, llvm.Ret, llvm.Ret), llvm.Resume, llvm.Resume))
		most = min(mostOwnedPools, 1+mostDestroys/(1+exits))
		if lasting = p.whyNoCleanup(fn); lasting != "" {
			owner = nil
		}
	}
	descriptors = slices.Clone(descriptors)
	slices.SortFunc(descriptors, func(a, b *descriptor) int { return cmp.Compare(p.shapes[b.node].postorder, p.shapes[a.node].postorder) })
	for _, d := range descriptors {
		switch facts := p.Facts(d.node); {
		case p.obstacle != "":
			d.refusal = refusal{text: p.obstacle}
		case facts.Flags&(dsa.External|dsa.Pinned) != 0:
			d.refusal = refusal{reasons[facts.Cause.Reason], facts.Cause.Offset}
		case facts.Flags&dsa.Heap == 0 || d.refusal.text != "":
		case lasting != "" && (fn.Concurrent || fn.Opaque):
			d.refusal = refusal{"its pool could not be destroyed, since " + lasting, fn.Body.Header.Extent.Start}
		case p.isOverAligned(facts) && (facts.RequestLog > 9 || !isUniform(facts.Size) || p.Heuristic == AllInOneGlobalPool):
			d.refusal.text = "it asks for more alignment than its pool could give"
		case owner != nil && len(p.pools)-before >= most:
			d.refusal.text = "its function has too many pools"
		default:
			if d.own, d.refusal.text = p.applyHeuristic(fn, owner, d.node); d.own != nil {
				d.pools = []*Pool{d.own}
				p.join(d.own, d.node, fn != nil)
			}
		}
	}
}

// whyNoCleanup returns why a function cannot destroy pools on every way out, or "".
func (p *Plan) whyNoCleanup(fn *dsa.Function) string {
	switch f := fn.Body; {
	case fn.Opaque:
		return "its function must stay as it is"
	case p.Heuristic == AllInOneGlobalPool:
		return "threads may share the one pool"
	case f.HasMustTailCall() || fn.Recursive && hasTailRecursion(fn):
		return "a tail call leaves its function"
	case slices.ContainsFunc(fn.Sites, func(s dsa.Site) bool { return f.CallAttrs(s.Call).Set&llvm.ReturnsTwice != 0 }):
		return "setjmp leaves its function's locals indeterminate"
	case p.isRoot(fn):
		return ""
	case fn.Effects&dsa.Jumps != 0:
		return "a longjmp may leave its function"
	case p.unwinds(fn) && !hasLandingPads(cmp.Or(f.Personality(), p.personality)):
		return "its function may unwind in a way that has no landing pads"
	}
	return ""
}

// isRoot reports whether the program ends when a function does.
func (p *Plan) isRoot(fn *dsa.Function) bool {
	return fn.Body.Name == "main" && !p.functions[fn.Index].called
}

func (p *Plan) unwinds(fn *dsa.Function) bool {
	return fn.Effects&dsa.Unwinds != 0 && !fn.Body.Header.Attrs.Has(llvm.NoUnwind) && !p.isRoot(fn)
}

func hasLandingPads(personality string) bool {
	return strings.Contains(personality, "_personality") && !strings.Contains(personality, "wasm")
}

func choosePersonality(a *dsa.Analysis) string {
	for _, fn := range a.Functions {
		if name := fn.Body.Personality(); name != "" {
			return name
		}
	}
	if strings.Contains(a.Module.Triple, "wasm") || strings.Contains(a.Module.Triple, "windows") {
		return ""
	}
	return "__gcc_personality_v0"
}

// hasTailRecursion reports whether a cleanup would turn what may become a loop into a deep stack.
func hasTailRecursion(fn *dsa.Function) bool {
	const longest = 32
	f := fn.Body
	return slices.ContainsFunc(fn.Sites, func(s dsa.Site) bool {
		if !slices.ContainsFunc(s.Targets, func(t dsa.Target) bool { return t.Cycle == fn.Cycle }) {
			return false
		}
		v := f.Next(s.Call)
		for steps := 0; v != 0 && steps < longest && f.Op(v) != llvm.Ret; steps++ {
			if f.Op(v) == llvm.Br && f.NumOperands(v) == 1 {
				v = f.First(f.Target(f.Operand(v, 0)))
			} else if f.Effects(v)&llvm.WritesMemory == 0 || f.IsLifetimeMarker(v) {
				v = f.Next(v)
			} else {
				return false
			}
		}
		return f.Op(v) == llvm.Ret
	})
}

// isOverAligned reports whether an allocation asks for more than every malloc gives.
func (p *Plan) isOverAligned(facts *dsa.Facts) bool {
	return uint64(1)<<facts.RequestLog > uint64(2*p.Module.StoreSize(llvm.Ptr))
}

// isUniform reports whether one slot size wastes no more than headers would.
func isUniform(s dsa.Size) bool { return !s.Varies() && s.Most <= largestSlot && s.Most-s.Least <= 8 }

// layOut chooses a pool's object size and alignment.
func (p *Plan) layOut(pool *Pool) {
	word, facts := p.Module.StoreSize(llvm.Ptr), &pool.facts
	if pool.align = min(int64(1)<<facts.AlignLog, mallocAlign); p.MallocAlignment {
		pool.align = mallocAlign
	}
	pool.align = max(pool.align, 1<<facts.RequestLog, 4)
	if isUniform(facts.Size) {
		pool.slot = (max(int64(facts.Size.Most), word) + pool.align - 1) &^ (pool.align - 1)
	} else {
		pool.align = max(pool.align, word)
	}
}

// passDown tells each passed descriptor what its callers' descriptors can be.
func passDown(work []*descriptor) {
	for next := 0; next < len(work); next++ {
		d := work[next]
		for _, to := range d.feeds {
			changed := to.refusal.text == "" && d.refusal.text != ""
			if changed {
				to.refusal = d.refusal
			}
			for _, pool := range d.pools {
				if len(to.pools) <= mostNamedPools && !slices.Contains(to.pools, pool) {
					to.pools, changed = append(to.pools, pool), true
				}
			}
			if changed {
				work = append(work, to)
			}
		}
	}
}

// String names a pool, and says where it lives and how it is laid out.
func (pool *Pool) String() string {
	home, objects, reuse := "global", "objects of any size", ""
	if pool.owner != nil {
		home = "in @" + pool.owner.Body.Name
	}
	if pool.slot != 0 {
		objects = strconv.FormatInt(pool.slot, 10) + "-byte objects"
	}
	if pool.facts.Flags&dsa.Freed == 0 {
		reuse = ", never freed"
	}
	return "pool " + strconv.Itoa(pool.number) + " (" + home + ", " + objects + " aligned to " + strconv.FormatInt(pool.align, 10) + reuse + ")"
}

// Explain returns the first few pools that a node of a function can be in, and says so in words.
func (p *Plan) Explain(fn *dsa.Function, n dsa.Node) (pools []*Pool, text string) {
	d := p.lookUp(fn, n)
	if d == nil {
		return nil, ""
	}
	why := d.refusal.text
	if d.refusal.offset != 0 {
		why += " (line " + strconv.Itoa(p.Module.Source().Line(d.refusal.offset)) + ")"
	}
	if len(d.pools) == 0 {
		return nil, "no pool: " + cmp.Or(why, "nothing calls the function")
	}
	var names []string
	for _, pool := range d.pools {
		names = append(names, pool.String())
	}
	if len(names) > mostNamedPools {
		names[mostNamedPools] = "others"
	}
	if text = strings.Join(names, " or "); why != "" {
		text += "; for other callers no pool: " + why
	}
	return d.pools, text
}
