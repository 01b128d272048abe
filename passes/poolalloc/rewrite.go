package poolalloc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis/dsa"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

// rewriter carries out a plan.
type rewriter struct {
	*Plan
	c  *pass.Context
	fn *dsa.Function
	f  *llvm.Func
	// wrapped holds the library functions that the output has declared or wrapped.
	wrapped     map[string]bool
	dispatchers int
	// usesPools and onlyFrees are by the cycle of a function.
	usesPools, onlyFrees []bool
}

func (r *rewriter) rewrite(m *pass.Module) {
	r.findWhatOnlyFrees()
	r.findUsers()
	if len(r.pools) > 0 {
		r.addRuntime()
	}
	for i, fn := range r.Functions {
		m.Enter(i)
		r.fn, r.f = fn, fn.Body
		r.remark()
		if r.usesPools[fn.Cycle] && !fn.Opaque {
			r.rewriteFunction()
		}
	}
	r.c.Count("pools made", len(r.pools))
}

// findUsers finds the functions that touch a pool, directly or not.
func (r *rewriter) findUsers() {
	r.usesPools = make([]bool, len(r.Functions))
	for _, fn := range r.BottomUp {
		uses := slices.ContainsFunc(r.functions[fn.Index].descriptors, isLive)
		for i := range fn.Sites {
			s := &fn.Sites[i]
			uses = uses || s.Object.Node != 0 && isLive(r.lookUp(fn, r.Find(s.Object).Node)) || r.callsUser(s)
		}
		r.usesPools[fn.Cycle] = r.usesPools[fn.Cycle] || uses
	}
}

func (r *rewriter) callsUser(s *dsa.Site) bool {
	return slices.ContainsFunc(s.Targets, func(t dsa.Target) bool { return r.usesPools[t.Cycle] })
}

func isLive(d *descriptor) bool { return len(d.pools) > 0 }

func (r *rewriter) remark() {
	for i := 0; r.c.Remarking && i < len(r.fn.Sites); i++ {
		s := &r.fn.Sites[i]
		if !s.IsAllocation {
			continue
		}
		if s.Routine == llvm.NotRoutine {
			r.c.Missed(s.Call, "no pool: this is no plain call to one of the library's allocators that pools can replace")
		} else if pools, text := r.Explain(r.fn, r.Find(s.Object).Node); len(pools) > 0 {
			r.c.Done(s.Call, "allocates from "+text)
		} else {
			r.c.Missed(s.Call, text)
		}
	}
}

// movedName is the name under which a function's body takes descriptors.
func movedName(fn *dsa.Function) string {
	name, quoted := strings.CutSuffix(fn.Body.Name, `"`)
	if quoted {
		return name + "." + prefix + `"`
	}
	if name[0]-'0' < 10 {
		name = "." + name
	}
	return name + "." + prefix
}

func (r *rewriter) rewriteFunction() {
	f, state := r.f, &r.functions[r.fn.Index]
	f.WithdrawMemoryPromises(&f.Header.Attrs, &f.Header.Tail)
	passed := slices.DeleteFunc(slices.Clone(state.descriptors[:len(r.fn.Outliving)]), func(d *descriptor) bool { return !isLive(d) })
	if len(passed) > 0 {
		for i, param := range f.MoveBody(movedName(r.fn), len(passed)) {
			passed[i].argument = param
			f.SetName(param, "pool")
		}
		r.c.Count("functions given pool arguments", 1)
	}
	owned := r.createPools(state.descriptors)
	if len(owned) > 0 {
		r.dropLastFrees()
	}
	for i := range r.fn.Sites {
		if s := &r.fn.Sites[i]; f.Op(s.Call) != ir.Erased {
			r.rewriteSite(s)
		}
	}
	if len(owned) > 0 {
		r.destroyPools(owned)
	}
}

// argument returns a node's descriptor, to pass at a call.
func (r *rewriter) argument(call ir.Value, n dsa.Node) ir.Value {
	f, d := r.f, r.lookUp(r.fn, n)
	switch {
	case !isLive(d):
		return f.Zero(llvm.Ptr)
	case d.passed:
		return d.argument
	case r.Heuristic == OnlyOverhead:
		return f.BuilderAt(call).Make(llvm.Operation{Op: llvm.Load, Type: llvm.Ptr, Flags: llvm.Volatile}, f.Defined(prefix+".none"))
	case d.own.owner == nil:
		return f.Defined(d.own.symbol())
	}
	if llvm.TailKind(f.Mode(call)) == llvm.TailCall {
		f.SetMode(call, uint8(llvm.PlainCall)) // which promised not to touch the caller's stack
	}
	return d.own.address
}

func (r *rewriter) rewriteSite(s *dsa.Site) {
	f := r.f
	if s.Object.Node != 0 {
		if n := r.Find(s.Object).Node; isLive(r.lookUp(r.fn, n)) {
			f.Redirect(s.Call, f.Defined(r.wrap(f.Callee(s.Call), s.Routine)), r.argument(s.Call, n))
			f.CallOf(s.Call).Result, f.CallOf(s.Call).Attrs = llvm.Attrs{}, llvm.Attrs{}
			clear(f.SiteArgAttrs(s.Call))
			r.c.Count("allocations and frees rewritten", 1)
		}
		return
	}
	if !r.callsUser(s) {
		return
	}
	// A noalias result would let its accesses move past the end of its pool.
	f.WithdrawNoAlias(&f.CallOf(s.Call).Result)
	if s.Indirect {
		r.dispatch(s)
	} else if nodes := r.passedNodes(&s.Targets[0]); len(nodes) > 0 {
		f.Redirect(s.Call, f.Defined(movedName(s.Targets[0].Function)), r.arguments(s.Call, nodes)...)
	}
	attrs := &f.CallOf(s.Call).Attrs
	f.WithdrawMemoryPromises(attrs, &attrs.Text)
}

// passedNodes returns the caller's nodes for the descriptors that a callee takes.
func (r *rewriter) passedNodes(t *dsa.Target) (nodes []dsa.Node) {
	for i := 0; t.Extensible && i < len(t.Outliving); i++ {
		if isLive(r.functions[t.Index].descriptors[i]) {
			nodes = append(nodes, r.Image(t, i))
		}
	}
	return nodes
}

func (r *rewriter) arguments(call ir.Value, nodes []dsa.Node) (values []ir.Value) {
	for _, n := range nodes {
		values = append(values, r.argument(call, n))
	}
	return values
}

// dispatch passes descriptors to the targets of an indirect call. Function
// pointers keep their values, so a new function compares the pointer with each
// target that takes descriptors, and calls that target's body.
func (r *rewriter) dispatch(s *dsa.Site) {
	f := r.f
	result := f.Signature(f.CallOf(s.Call).Result.Text, f.Type(s.Call))
	args := f.ParameterList(len(f.Args(s.Call)), func(i int) (ir.Type, *llvm.Attrs) {
		return f.Type(f.Args(s.Call)[i]), &f.SiteArgAttrs(s.Call)[i]
	})
	params, body := append(slices.Clone(args), "ptr %callee"), ""
	var all []dsa.Node
	for i := range s.Targets {
		t, passed, n := &s.Targets[i], slices.Clone(args), strconv.Itoa(i)
		for _, node := range r.passedNodes(t) {
			if !slices.Contains(all, node) {
				all, params = append(all, node), append(params, "ptr %pool"+strconv.Itoa(len(all)))
			}
			passed = append(passed, params[len(args)+1+slices.Index(all, node)])
		}
		if len(passed) > len(args) {
			body += "  %is" + n + " = icmp eq ptr %callee, @" + t.Body.Name + "\n  br i1 %is" + n + ", label %call" + n + ", label %not" + n +
				"\ncall" + n + ":\n" + f.ForwardingCall("%result"+n, result, f.Type(s.Call), "@"+movedName(t.Function), passed) + "not" + n + ":\n"
		}
	}
	if len(all) == 0 {
		return
	}
	r.dispatchers++
	name := prefix + ".dispatch." + strconv.Itoa(r.dispatchers)
	r.Module.AddText("\ndefine internal " + result + " @" + name + "(" + strings.Join(params, ", ") + ") {\n" +
		body + f.ForwardingCall("%result", result, f.Type(s.Call), "%callee", args) + "}\n")
	f.Redirect(s.Call, f.Defined(name), append([]ir.Value{f.Operand(s.Call, 0)}, r.arguments(s.Call, all)...)...)
}
