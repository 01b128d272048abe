; passes: newgvn
; Under semantic interposition only a symbol that binds locally keeps its definition. An absolute symbol may be null.
@preemptable = constant i32 1
@local = dso_local constant i32 2
@hidden = hidden constant i32 3
@internal = internal constant i32 4
@absolute = external global i8, !absolute_symbol !1
@ordinary = external global i8

declare void @use(i32, i32, i32, i32, i1, i1)

define void @f() {
  %unknown = load i32, ptr @preemptable
  %two = load i32, ptr @local
  %three = load i32, ptr @hidden
  %four = load i32, ptr @internal
  %maybe = icmp eq ptr @absolute, null
  %no = icmp eq ptr @ordinary, null
  call void @use(i32 %unknown, i32 %two, i32 %three, i32 %four, i1 %maybe, i1 %no)
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
!1 = !{i64 0, i64 256}
