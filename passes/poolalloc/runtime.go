package poolalloc

import (
	_ "embed" // for the runtime's text
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis/dsa"
	"github.com/optlet/optlet/ir/llvm"
)

//go:embed runtime.ll
var runtime string

// descriptorWords is the size of the runtime's descriptor.
const descriptorWords = 11

func (r *rewriter) wordType() ir.Type { return llvm.IntType(int(r.Module.BitSize(llvm.Ptr))) }

func (pool *Pool) symbol() string { return prefix + "." + strconv.Itoa(pool.number) }

// header returns how many bytes before each object hold its size.
func (r *rewriter) header(pool *Pool) int64 {
	if pool.slot != 0 || pool.facts.Flags&dsa.Freed == 0 {
		return 0
	}
	return r.Module.StoreSize(llvm.Ptr)
}

// section returns a part of the runtime for this target, without its comments.
func (r *rewriter) section(name string) string {
	_, text, _ := strings.Cut(runtime, "\n;; "+name+"\n")
	text, _, _ = strings.Cut(text, "\n;; ")
	var out []byte
	for line := range strings.Lines(text) {
		if line[0] != ';' {
			out = append(out, line...)
		}
	}
	// Where the C library's realloc(p, 0) gives null, so does ours.
	triple := r.Module.Triple
	freesOnZero := triple == "" || strings.Contains(triple, "gnu") || strings.Contains(triple, "windows") || strings.Contains(triple, "android")
	text = string(out)
	for _, pair := range [...][2]string{
		{"iN", r.Module.String(r.wordType())}, {"WORD", strconv.FormatInt(r.Module.StoreSize(llvm.Ptr), 10)},
		{"LARGEST", strconv.Itoa(largestSlot)}, {"FREES_ON_ZERO", strconv.FormatBool(freesOnZero)},
		{"IS_GLIBC", strconv.FormatBool(strings.Contains(triple, "linux-gnu"))}, {"@.", "@" + prefix + "."}, {"%Pool", "%" + prefix},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

func (r *rewriter) declare(name, result, params string) {
	if r.Module.Lookup(name) == nil && !r.wrapped["declare "+name] {
		r.wrapped["declare "+name] = true
		r.Functions[0].Body.Declare(name, "declare "+result+" @"+name+"("+params+")")
	}
}

// addRuntime adds the allocator and the global pools to the output.
func (r *rewriter) addRuntime() {
	word := r.Module.String(r.wordType())
	r.declare("malloc", "ptr", word)
	r.declare("calloc", "ptr", word+", "+word)
	r.declare("realloc", "ptr", "ptr, "+word)
	r.declare("free", "void", "ptr")
	r.declare("llvm.memcpy.p0.p0."+word, "void", "ptr, ptr, "+word+", i1")
	r.declare("llvm.memset.p0."+word, "void", "ptr, i8, "+word+", i1")
	r.Module.AddText(r.section("pools"))
	if r.Module.Lookup("madvise") == nil && strings.Contains(r.Module.Triple, "linux") {
		r.declare("madvise", "i32", "ptr, "+word+", i32")
		r.Module.AddText(r.section("linux"))
	} else {
		r.Module.AddText(r.section("elsewhere"))
	}
	if r.Heuristic == OnlyOverhead {
		r.Module.AddText("\n@" + prefix + ".none = internal global ptr null\n")
	}
	for _, pool := range r.pools {
		if pool.owner == nil {
			text := "\n@" + pool.symbol() + " = internal global %" + prefix + " { "
			for _, n := range [...]int64{pool.slot, pool.align, r.header(pool), 0, 0} {
				text += word + " " + strconv.FormatInt(n, 10) + ", "
			}
			r.Module.AddText(text + strings.Repeat("ptr null, ", descriptorWords-6) + "ptr @" + prefix + ".no.lists }\n")
		}
	}
}

// wrap returns the name of a routine's counterpart, which takes a descriptor
// last and calls the routine itself if that is null.
func (r *rewriter) wrap(g *llvm.Global, routine llvm.Routine) string {
	f, name := r.f, prefix+"."+strings.Trim(g.Name, `"`)
	if r.wrapped[name] {
		return name
	}
	r.wrapped[name] = true
	result := r.Module.String(g.ValueType)
	params := f.ParameterList(len(g.Params), func(i int) (ir.Type, *llvm.Attrs) { return g.Params[i].Type, &llvm.Attrs{} })
	body := r.section([...]string{"", "malloc", "calloc", "realloc", "aligned_alloc", "strdup", "new", "free", "free"}[routine])
	attrs, word := " nounwind", r.Module.String(r.wordType())
	for i, param := range g.Params { // old programs declare malloc(unsigned)
		if name := "%a" + strconv.Itoa(i); llvm.IsInt(param.Type) && param.Type != r.wordType() {
			body = "  " + name + ".wide = zext " + params[i] + " to " + word + "\n" + strings.ReplaceAll(body, name, name+".wide")
		}
	}
	if routine == llvm.New {
		// The matching operator delete takes the same alignment, and no other argument.
		release, types, rest := "_ZdlPv", "ptr", ""
		if strings.Contains(g.Name, "_Zna") {
			release = "_ZdaPv"
		}
		if len(params) > 1 && llvm.IsInt(g.Params[1].Type) {
			release, types, rest = release+"St11align_val_t", "ptr, "+r.Module.String(g.Params[1].Type), ", "+params[1]
		}
		r.declare(release, "void", types)
		retry := "@" + g.Name + "(" + strings.Join(append([]string{word + " %more"}, params[1:]...), ", ") + ")"
		body, attrs = strings.Replace(strings.Replace(body, "NEW", retry, 1), "DELETE", "@"+release+"(ptr %spare"+rest+")", 1), ""
	}
	r.Module.AddText("\ndefine internal " + result + " @" + name + "(" + strings.Join(params, ", ") + ", ptr %pool) inlinehint" + attrs +
		" {\n  %none = icmp eq ptr %pool, null\n  br i1 %none, label %library, label %pooled\nlibrary:\n" +
		f.ForwardingCall("%plain", result, g.ValueType, "@"+g.Name, params) + "pooled:\n" + body + "}\n")
	return name
}
