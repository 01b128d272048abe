package sil_test

import (
	"strings"
	"testing"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/sil"
	"github.com/optlet/optlet/ir/source"
)

// read returns the first function of a file, or the first problem.
func read(text string) (*sil.Func, *source.Problem) {
	m, problem := sil.Read(source.New([]byte(text)))
	if problem != nil {
		return nil, problem
	}
	f := new(sil.Func)
	return f, f.Read(m, 0)
}

func mustRead(t *testing.T, text string) *sil.Func {
	t.Helper()
	f, problem := read(text)
	if problem != nil {
		t.Fatalf("%s, at: %.40s", problem.Message, text[problem.Offset:])
	}
	return f
}

func function(body string) string { return "sil [ossa] @f : $() -> () {\n" + body + "\n}\n" }

func TestAMistakeIsReportedAtItsPlace(t *testing.T) {
	for _, c := range []struct{ body, message string }{ // ^ marks the place
		{"bb0:\n return ^%9", "%9 is not defined in this function"},
		{"bb0:\n br ^bb7", "bb7 is not defined in this function"},
		{"bb0(%0 : $Int):\n ^%0 = tuple ()\n return %0", "%0 is defined twice"},
		{"bb0:\n %0 = tuple ()\n^bb1:\n unreachable", "the block before this does not end with a terminator"},
		{"bb0:\n br ^bb1\nbb1(%0 : $Int):\n unreachable", "no value is passed for %0 of bb1"},
		{"bb0:\n br bb1(^undef : $Int)\nbb1:\n unreachable", "bb1 takes fewer arguments than this"},
		{"bb0(%0 : $*Int):\n %1 = ^load %0\n unreachable", "in an [ossa] function, a load needs a qualifier"},
		{"bb0(%0 : @owned $C):\n ^strong_release %0\n unreachable", "an [ossa] function cannot have a strong_release"},
		{"bb0(%0 : $*Int):\n ^store %0\n unreachable", "wrong number of operands for store"},
		{"bb0(%0 : $*Int):\n novel %0, scope 3 destroy_addr ^%0\n unreachable", "an operand cannot follow the location"},
		{"bb0:\n %0 = ^alloc_stack\n unreachable", "alloc_stack needs a type"},
		{"bb0:\n ^cond_br undef, bb0", "wrong number of successors for cond_br"},
		{"bb0(%0 ^$Int):\n unreachable", "expected ':'"},
		{"bb0:\n %0 = string_literal utf8 ^\"open\n unreachable", "this quotation is not closed"},
	} {
		text := function(c.body)
		_, problem := read(strings.Replace(text, "^", "", 1))
		if problem == nil || !strings.HasPrefix(problem.Message, c.message) || int(problem.Offset) != strings.Index(text, "^") {
			t.Errorf("%q: got %+v, want %q at %d", c.body, problem, c.message, strings.Index(text, "^"))
		}
	}
}

func TestAListingIsTheTextThatWasRead(t *testing.T) {
	text := strings.TrimSpace(function(`[%0: noescape **]
bb0(%0 : $*Pack{repeat each T}, %1 : @_eagerMove @owned ${ var Int }, %größe : $Builtin.Int1):
  // function_ref f() { %9
  %2 = string_literal utf8 "} %8 // \"", loc "a, scope.swift":1:2, scope 3
  (%3, %4) = not_invented_yet [flag] %1, undef : $Int to $(Int, () -> ())
  %5 = keypath $KeyPath<S, Int>, (root $S; gettable_property $Int, id @g : $() -> (), indices [%$0 : $Int : $Int]) (%3)
  (%6, %7) = begin_apply undef() : $@yield_once () -> @yields @inout Int
  %8 = end_apply %7 as $()
  cond_br %größe, bb1, bb2 !true_count(1) !false_count(2)
bb1:
  switch_value %3, case %3: bb3, default bb4
bb2:
  checked_cast_addr_br take_always T in %6 to Int in %6, bb3, bb4
bb3:
  await_async_continuation undef : $Builtin.RawUnsafeContinuation, resume bb5, error bb6
bb4:
  yield (%3, %4), resume bb5, unwind bb6
bb5:
  try_apply undef() : $() -> @error any Error, normal bb7, error bb6
bb6:
  unwind
bb7(%9 : $()):
  br bb7(%9)`))
	f := mustRead(t, text)
	if got := string(f.Print(nil, new([]ir.Mark))); got != text {
		t.Errorf("got:\n%s", got)
	}
	edges := ""
	for b := range f.Blocks() {
		for succ := range f.Successors(b) {
			edges += f.Describe(f.Label(succ))[2:]
		}
		edges += " "
	}
	if edges != "12 34 34 56 56 76  7 " {
		t.Errorf("the successors are %q", edges)
	}
}

const declarations = `
final class C { @_hasStorage var next: C? { get set } }
protocol P {}
typealias Name = C
struct Plain { var a: Int, b: Bool; static var shared: C; var computed: C { get } }
struct Box<T> { @_hasStorage let value: T { get }; @_hasStorage var spare: [T]? { get set } }
struct One<T> { var value: T }
struct Wraps {
  @W var wrapped: Int { get set _modify }
  @_hasStorage @_hasInitialValue var _wrapped: Name { get set }
  lazy var later: Int { mutating get set }
  @_hasStorage @_hasInitialValue var $__lazy_storage_$_later: Int? { get set }
}
struct Weak { @_hasStorage weak var c: @sil_weak C? { get set } }
struct Calls { var f: () -> () }
struct Handle : ~Copyable { var n: Int; deinit }
struct Maybe<T> : ~Copyable { var n: Int }
struct Element { var n: Int }
struct Double { var c: C }
enum Small { case a, b(Int) }
indirect enum List { case end, link(Int, List) }
indirect enum Bare { case only }
struct Old { @available(*, deprecated, message: "use the static one") @_hasStorage var c: C { get set } }
enum Mixed { indirect case inner(Mixed); case leaf(any P) }
extension Plain { struct Nested { var c: C } }
`

func TestTypesAreLearnedFromDeclarations(t *testing.T) {
	f := mustRead(t, declarations+"sil @f : $<Element> () -> () {\nbb0:\n unreachable\n}")
	for name, want := range map[string]string{
		"Plain":                       "trivial: Int, Bool",
		"Plain.Nested":                "managed: C",
		"Box<Int>":                    "managed: Int, Optional<Array<Int>>",
		"One<One<Int>>":               "trivial: One<Int>",
		"One<Foreign>":                "unknown",
		"(a: Int, b: C)":              "managed: Int, C",
		"Wraps":                       "managed: C, Optional<Int>",
		"Weak":                        "unknown",
		"Calls":                       "managed",
		"Handle":                      "managed",
		"Maybe<Int>":                  "unknown",
		"Element":                     "unknown",
		"Double":                      "managed: C",
		"Swift.Double":                "unknown",
		"Optional<Small>":             "trivial",
		"List":                        "managed",
		"Bare":                        "managed",
		"Old":                         "managed: C",
		"Mixed":                       "managed, perhaps address-only",
		"any P":                       "managed, perhaps address-only",
		"@convention(thin) () -> ()":  "trivial",
		"@callee_guaranteed () -> ()": "managed",
	} {
		typ, got := f.TypeNamed(name), "unknown"
		switch {
		case f.IsTrivial(typ):
			got = "trivial"
		case f.IsLoadable(typ):
			got = "managed"
		case f.IsManaged(typ):
			got = "managed, perhaps address-only"
		}
		fields, _ := f.Fields(typ)
		for i, field := range fields {
			got += ":,"[min(i, 1):][:1] + " " + f.TypeText(field.Type)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTypesAreLearnedFromUses(t *testing.T) {
	f := mustRead(t, function("bb0(%0 : $*A, %1 : $*B, %2 : $D):\n %3 = load [trivial] %0\n %4 = load [copy] %1\n unreachable"))
	if !f.IsTrivial(f.TypeNamed("(A, D)")) || !f.IsManaged(f.TypeNamed("B")) || !f.IsLoadable(f.TypeNamed("Optional<B>")) {
		t.Error("A and D are trivial, and B is managed and loadable")
	}
}

func TestANameThatMayMeanTwoTypesIsUnknown(t *testing.T) {
	const plain, ossa = "sil @f : $() -> () {\nbb0", "sil [ossa] @f : $() -> () {\nbb0"
	for name, text := range map[string]string{
		"Character":       "import Swift\nstruct Character { var n: Int }\n" + plain + ":",
		"Task<(), Never>": "struct Task { var n: Int }\n" + plain + ":",
		"Local":           "struct Local { var n: Int }\n" + plain + "(%0 : $*Local):\n %1 = struct_element_addr %0, #<abstract function>Local.c",
		"Data":            "struct Data { var n: Int }\n" + plain + "(%0 : $*Data):\n destroy_addr %0",
		"Both":            ossa + "(%0 : $*Both, %1 : $*Both):\n %2 = load [copy] %0\n %3 = load [trivial] %1",
		"Holder": "struct Value { var n: Int }\nstruct Holder { var v: Value }\n" +
			"sil [ossa] @f : $<Value where Value : AnyObject> (@owned Value) -> () {\nbb0(%0 : @owned $Value):",
	} {
		f := mustRead(t, text+"\n unreachable\n}")
		if typ := f.TypeNamed(name); f.IsTrivial(typ) || f.IsManaged(typ) {
			t.Errorf("%s is taken for one type", name)
		}
	}
}

func TestADefaultArgumentMayBeAnyLiteral(t *testing.T) {
	for _, literal := range []string{
		`"\(wide ? "(" : "\(f(")"))")"`, `#"\(")"#`, `##"a"#)"##`, `#"""#`, `#"\#("(")"#`, "\"\"\"\n ) \\\"\"\" \"\n \"\"\"",
		`/\("/`, "#/\n\\)/\"\n/#", `/Action.tap, b: Int = 1 / 2`, `#line`,
	} {
		f := mustRead(t, "struct S {\n func f(a: A = "+literal+")\n var n: Int\n}\n"+function("bb0:\n unreachable"))
		if fields, _ := f.Fields(f.TypeNamed("S")); len(fields) != 1 {
			t.Errorf("after %s, the fields are %v", literal, fields)
		}
	}
}
