package poolalloc

import (
	"slices"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/analysis/dsa"
	"github.com/optlet/optlet/ir/llvm"
)

func (r *rewriter) callRuntime(before ir.Value, name string, args ...ir.Value) {
	f := r.f
	call := f.NewCall(llvm.Void, llvm.CallInfo{}, nil, append([]ir.Value{f.Defined(prefix + name)}, args...)...)
	f.Locate(call, before)
	f.InsertBefore(call, before)
}

// createPools starts the function with the pools that it owns, and returns them.
func (r *rewriter) createPools(descriptors []*descriptor) (owned []*Pool) {
	f, word := r.f, r.wordType()
	first := f.First(f.Entry())
	start := first
	for f.Op(start) == llvm.Alloca {
		start = f.Next(start)
	}
	growth := int64(1024)
	if r.fn.Recursive {
		growth = 0 // many of its pools may be alive at once
	}
	for _, d := range descriptors {
		pool := d.own
		if pool == nil || pool.owner == nil || pool.address != 0 {
			continue
		}
		pool.address = f.BuilderAt(first).Make(llvm.Operation{Op: llvm.Alloca, Type: llvm.Ptr, Aux: uint32(r.Module.ArrayOf(descriptorWords, word))})
		f.SetName(pool.address, strings.TrimPrefix(pool.symbol(), "optlet."))
		r.callRuntime(start, ".create", pool.address, f.Int(word, pool.slot), f.Int(word, pool.align), f.Int(word, r.header(pool)), f.Int(word, growth))
		owned = append(owned, pool)
	}
	return owned
}

// destroyPools ends the pools on every way out of the function.
func (r *rewriter) destroyPools(owned []*Pool) {
	f := r.f
	if r.unwinds(r.fn) {
		r.catchUnwinding()
	}
	for b := range f.Blocks() {
		if exit := f.Terminator(b); f.Op(exit) == llvm.Ret || f.Op(exit) == llvm.Resume {
			for _, pool := range owned {
				r.callRuntime(exit, ".destroy", pool.address)
			}
		}
	}
}

// catchUnwinding makes every exception that leaves the function leave by a resume.
func (r *rewriter) catchUnwinding() {
	f := r.f
	exception := r.Module.Intern(llvm.KindStruct, llvm.Composite{Elements: []ir.Type{llvm.Ptr, llvm.I32}, Length: 2})
	for b := range f.Blocks() {
		if pad := f.FirstNonPhi(b); f.Op(pad) == llvm.LandingPad {
			exception = f.Type(pad)
			f.SetMode(pad, 1)
		}
	}
	var cleanup ir.Block
	for _, s := range slices.Backward(r.fn.Sites) { // so that no instruction moves twice
		if s.Effects&dsa.Unwinds == 0 || f.Op(s.Call) != llvm.Call || f.IntrinsicOf(s.Call) != llvm.NotIntrinsic {
			continue
		}
		if cleanup == 0 {
			cleanup = r.addCleanup(exception, s.Call)
		}
		b, rest := f.BlockOf(s.Call), f.NewBlock(llvm.LabelType)
		f.PlaceBlock(rest, b)
		for succ := range f.Successors(b) {
			f.MovePhiEdge(b, rest, succ)
		}
		for v := f.Next(s.Call); v != 0; v = f.Next(s.Call) {
			f.Detach(v)
			f.Append(rest, v)
		}
		f.SetOp(s.Call, llvm.Invoke)
		f.SetMode(s.Call, 0)
		f.SetFlags(s.Call, 0)
		f.AppendOperand(s.Call, f.Label(rest))
		f.AppendOperand(s.Call, f.Label(cleanup))
	}
}

func (r *rewriter) addCleanup(exception ir.Type, like ir.Value) ir.Block {
	f := r.f
	if !f.Header.HasPersonality {
		r.declare(r.personality, "i32", "...")
		f.SetPersonality(r.personality)
	}
	b, pad := f.NewBlock(llvm.LabelType), f.New(llvm.LandingPad, exception)
	f.PlaceBlock(b, f.LastBlock())
	f.SetName(f.Label(b), "pool.cleanup")
	f.Define(pad, 1, 0, 0)
	for _, v := range [...]ir.Value{pad, f.New(llvm.Resume, llvm.Void, pad)} {
		f.Locate(v, like)
		f.Append(b, v)
	}
	return b
}

// dropLastFrees removes the frees, and the calls that only free, after which
// nothing is allocated before the function destroys their pools.
func (r *rewriter) dropLastFrees() {
	f, sites := r.f, r.fn.Sites
	if r.Heuristic == OnlyOverhead {
		return
	}
	allocatesLater := make([]bool, f.NumBlocks())
	var work []ir.Block
	for i := range sites {
		if sites[i].Effects&dsa.Allocates != 0 {
			work = append(work, f.BlockOf(sites[i].Call))
		}
	}
	graph := r.c.Dom()
	for next := 0; next < len(work); next++ {
		for _, pred := range graph.Preds(work[next]) {
			if !allocatesLater[pred] {
				allocatesLater[pred], work = true, append(work, pred)
			}
		}
	}
	dies := func(n dsa.Node) bool {
		pool := r.lookUp(r.fn, n).own
		return pool != nil && pool.owner == r.fn
	}
	for i := len(sites) - 1; i >= 0; i-- {
		s := &sites[i]
		if b := f.BlockOf(s.Call); s.Effects&dsa.Allocates != 0 {
			allocatesLater[b] = true
		} else if !allocatesLater[b] && f.Op(s.Call) == llvm.Call && !f.HasUses(s.Call) && r.freesOnly(s, dies) {
			r.c.Done(s.Call, "dropped, since it only frees what goes with its pool")
			r.c.Count("frees dropped", 1)
			f.Erase(s.Call)
		}
	}
}

// freesOnly reports whether a site does nothing but free objects, and all their nodes pass a test.
func (r *rewriter) freesOnly(s *dsa.Site, test func(dsa.Node) bool) bool {
	if s.Routine >= llvm.Free {
		return s.Object.Node != 0 && test(r.Find(s.Object).Node)
	}
	if s.Indirect || len(s.Targets) != 1 || !s.Targets[0].Extensible || !r.onlyFrees[s.Targets[0].Cycle] {
		return false
	}
	for i := range s.Targets[0].Outliving {
		if !test(r.Image(&s.Targets[0], i)) {
			return false
		}
	}
	return len(s.Targets[0].Outliving) > 0
}

// findWhatOnlyFrees finds the functions that walk a structure of their callers to free it, and do no more.
func (r *rewriter) findWhatOnlyFrees() {
	r.onlyFrees = slices.Repeat([]bool{true}, len(r.Functions))
	var graph analysis.CFG
	for _, fn := range r.BottomUp {
		f, sites := fn.Body, fn.Sites
		only := r.onlyFrees[fn.Cycle] && len(fn.Outliving) > 0 && fn.Effects == 0
		if only {
			graph.Compute(&f.Func)
		}
		outlives := func(n dsa.Node) bool { return slices.Contains(fn.Outliving, n) }
		for b := f.Entry(); only && b != 0; b = f.NextBlock(b) {
			for v := range f.Instructions(b) {
				if llvm.IsCall(f.Op(v)) {
					only, sites = only && (f.IsLifetimeMarker(v) || r.freesOnly(&sites[0], outlives)), sites[1:]
				} else {
					only = only && f.Effects(v)&llvm.WritesMemory == 0
				}
			}
			for _, succ := range graph.Succs(b) {
				only = only && (graph.Index(succ) > graph.Index(b) || mustEnd(f, f.Terminator(b)))
			}
		}
		r.onlyFrees[fn.Cycle] = only
	}
}

// mustEnd reports whether the loop that a branch closes may be assumed to end.
func mustEnd(f *llvm.Func, branch ir.Value) bool {
	return f.Header.Attrs.Has(llvm.MustProgress|llvm.WillReturn) ||
		slices.ContainsFunc(f.Module.Fields(f.Attachment(branch, "llvm.loop")), func(property string) bool {
			return strings.Contains(f.Module.Node(property), `"llvm.loop.mustprogress"`)
		})
}
