package sil

import (
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// The opcodes. An instruction that no pass tells from its like shares an opcode
// with them, and keeps its own name in its text. An operand is every value that
// the text mentions, in that order, so a store's are its value and its address.
const (
	Unknown ir.Op = ir.DialectOps + iota // may do anything
	AllocStack
	AllocBox
	ProjectBox
	DeallocStack
	DeallocBox
	Load
	LoadBorrow
	Store
	StoreBorrow
	Assign
	CopyAddr
	DestroyAddr
	BeginAccess
	EndAccess
	StructElementAddr
	TupleElementAddr
	AddrCast
	PayloadAddr  // the payload of an enum in memory
	InnerAddr    // any other address inside the operand's memory
	InteriorAddr // an address inside a borrowed object
	MarkUninitialized
	MarkDependence
	MarkUnresolved // asks for a check of its operand, and stands for it
	DropDeinit
	DebugValue
	CopyValue
	MoveValue
	DestroyValue
	RetainValue
	ReleaseValue
	StrongRetain
	StrongRelease
	BeginBorrow
	EndBorrow
	Borrowed
	Struct
	Tuple
	Enum
	StructExtract
	TupleExtract
	EnumData
	DestructureStruct
	DestructureTuple
	BitwiseCast
	TrivialBitCast
	Convert     // forwards its operand as another type
	ConvertDown // the same, but that type may be trivial
	ConvertKind // changes only the ownership, or whether the value may be copied
	FunctionRef
	Literal
	Observe // only looks at its operands, and makes nothing that has ownership
	Create  // only looks at its operands, and makes an owned value
	Capture // may keep its operands, and makes an owned value
	Renew   // consumes its first operand, and makes an owned value
	Dispose // consumes its operand
	Builtin
	Apply
	BeginApply
	EndApply
	PartialApply
	TryApply // the first terminator
	Br
	CondBr
	Switch // hands its operand, or a part of it, to a successor
	Branch // only looks at its operands
	Yield
	Unreachable
	Return // the first that leaves the function
	Throw
	Exit
	numOps
)

// Effect is what a use does to a value that has ownership.
type Effect byte

// The effects, as the table spells them.
const (
	Looks    Effect = 'l' // needs the value for an instant
	Lends    Effect = 'g' // needs it to stay alive during a call
	Consumes Effect = 'c' // ends an owned value
	Forwards Effect = 'f' // consumes an owned value, and extends a guaranteed one to its results
	Projects Effect = 'p' // needs a guaranteed value, and extends it to its results
	Borrows  Effect = 'b' // needs the value until the scope that it opens is closed
	Ends     Effect = 'e' // closes a scope
	Ignores  Effect = '-' // does not need the value to be alive
	MayKeep  Effect = '?' // may or may not consume it
	byCallee Effect = 'a' // as a function type says
)

// opcodes has a row for each opcode, in order. Its first word has five letters:
//
//   - the Effect on the first operand, and on the others;
//   - the result's ownership: none, owned, guaranteed, unowned, forwarded, that of
//     a part (forwarded unless trivial), or unknown (?);
//   - the result's type: the first or the last that is written, the address of the
//     first, the same as the operand's, its pointee, a member of it, or unknown (?);
//   - which operands never have a type written: the first, all, or none (-).
const opcodes = `????-
llna- alloc_stack
llof- alloc_box
lln?- project_box
--n?- dealloc_stack dealloc_stack_ref
cln?- dealloc_box
ll?p- load
llgp- load_borrow
cln?1 store
bln?1 store_borrow
cln?1 assign
lln?1 copy_addr explicit_copy_addr
lln?- destroy_addr
llns- begin_access
lln?- end_access
llnm- struct_element_addr
llnm- tuple_element_addr
llnl- unchecked_addr_cast
llnm- init_enum_data_addr unchecked_take_enum_data_addr
lln?- index_addr tail_addr init_existential_addr open_existential_addr
plnm- ref_element_addr ref_tail_addr open_existential_box
clfs- mark_uninitialized
flfs- mark_dependence
flfs- mark_unresolved_non_copyable_value mark_must_check mark_unresolved_reference_binding
clfs- drop_deinit
lln?- debug_value debug_value_addr
llos- copy_value explicit_copy_value
clos- move_value
cln?- destroy_value
lln?- retain_value
lln?- release_value
lln?- strong_retain
lln?- strong_release
blgs- begin_borrow
eln?- end_borrow
pbgs- borrowed
ffff- struct
ffff- tuple
ffff- enum
plpm- struct_extract
plpm- tuple_extract
flpm- unchecked_enum_data
flp?- destructure_struct
flp?- destructure_tuple
llul- unchecked_bitwise_cast ref_to_unowned unowned_to_ref unmanaged_to_ref raw_pointer_to_ref
llnl- unchecked_trivial_bit_cast
flfl- upcast unchecked_ref_cast convert_function init_existential_ref open_existential_ref bridge_object_to_ref
flpl- unchecked_value_cast unconditional_checked_cast
????- unchecked_ownership_conversion copyable_to_moveonlywrapper moveonlywrapper_to_copyable
llnl- function_ref dynamic_function_ref prev_dynamic_function_ref
llnf- integer_literal float_literal metatype value_metatype existential_metatype
llnl- string_literal global_addr class_method super_method objc_method objc_super_method witness_method fix_lifetime extend_lifetime ` +
	`ignored_use hop_to_executor extract_executor ref_to_raw_pointer ref_to_unmanaged bridge_object_to_word classify_bridge_object ` +
	`is_escaping_closure pointer_to_address address_to_pointer thin_to_thick_function project_existential_box set_deallocating ` +
	`unmanaged_retain_value unmanaged_release_value unmanaged_autorelease_value store_weak store_unowned merge_isolation_region mark_dependence_addr
llo?- alloc_ref alloc_ref_dynamic alloc_existential_box load_weak load_unowned copy_block convert_escape_to_noescape ` +
	`strong_copy_unowned_value strong_copy_unmanaged_value strong_copy_weak_value unowned_copy_value weak_copy_value
??o?- keypath copy_block_without_escaping init_existential_value
c-os- end_cow_mutation begin_cow_mutation end_init_let_ref begin_dealloc_ref
cln?- end_lifetime dealloc_ref dealloc_partial_ref dealloc_existential_box autorelease_value destroy_not_escaped_closure
???l- builtin
aa??a apply
aa??a begin_apply
eln?- end_apply abort_apply
aao?a partial_apply
aan?a try_apply
lln?- br
lln?1 cond_br
fln?- switch_enum checked_cast_br checked_cast_value_br
lln?- switch_enum_addr switch_value checked_cast_addr_br dynamic_method_br await_async_continuation
aan?- yield
lln?- unreachable
aan?- return
cln?- throw
??n?- unwind throw_addr return_borrow`

// The columns of the table.
const (
	resultColumn = iota + 2
	typeColumn
	bareColumn
)

var (
	rows    [numOps]string
	opNames source.Names
)

func init() {
	for op := range Unknown {
		rows[op] = "--??-"
	}
	for i, row := range strings.Split(opcodes, "\n") {
		op := Unknown + ir.Op(i)
		rows[op] = row
		for _, name := range strings.Split(row, " ")[1:] {
			opNames.Enter(name).Value = uint32(op)
		}
	}
}

// IsTerminator reports whether op ends a block.
func IsTerminator(op ir.Op) bool { return op >= TryApply }

// Leaves reports whether op hands control back to the caller for good.
func Leaves(op ir.Op) bool { return op >= Return }

// The flags. Most are an instruction's qualifiers in square brackets. On a
// copy_addr, Take is about the source and Init about the destination.
const (
	Take ir.Flags = 1 << iota
	Copy
	Trivial
	Init
	Reassign // [assign]
	Lexical
	VarDecl
	DynamicLifetime
	OnStack
	ReadOnly // [read]
	Signed
	NonNested
	// Reborrow marks a guaranteed phi that takes over a borrow scope.
	Reborrow
	// stated marks a value whose ownership is written, and so is not inferred.
	stated
)

var qualifiers = [...]string{
	"take", "copy", "trivial", "init", "assign", "lexical", "var_decl", "dynamic_lifetime", "on_stack", "read", "signed", "non_nested",
}

// Ownership is a value's kind of ownership. It is the value's Mode.
type Ownership uint8

// The kinds. Where two meet in one aggregate, the later one wins.
const (
	None Ownership = iota // trivial, an address, or in a function without ownership
	Unowned
	Unsure // depends on an instruction or a type that is not known
	Guaranteed
	Owned
)

var ownershipNames = [...]string{"none", "unowned", "unknown", "guaranteed", "owned"}

func (o Ownership) String() string { return ownershipNames[o] }
