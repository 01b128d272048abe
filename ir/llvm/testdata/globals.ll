; passes: verify
; What stands outside functions: types, comdats, globals, constant expressions and named metadata.
source_filename = "a \22quoted\22 name.c"
target datalayout = "E-p:32:32-p1:64:64-i64:32-n32"
target triple = "powerpc-unknown-linux-gnu"

module asm ".globl mark # }"

%0 = type { ptr, %"a name" }
%"a name" = type <{ i8, i24 }>
%unknown = type opaque

$group = comdat any

@0 = private unnamed_addr constant [4 x i8] c"\00;\\\22", align 1
@"" = internal global %0 { ptr @0, %"a name" <{ i8 -1, i24 3 }> }
@"\E5\90\8D" = linkonce_odr dso_local thread_local(initialexec) addrspace(1) global i32 0, section "data", comdat($group), !note !0
@outside = external hidden global %unknown
@table = constant [2 x ptr] [ptr getelementptr inbounds inrange(-4, 4) ([2 x ptr], ptr @table, i32 0, i32 1), ptr no_cfi @resolve]
@distance = global i16 trunc (i32 sub (i32 ptrtoint (ptr dso_local_equivalent @resolve to i32), i32 ptrtoint (ptr @1 to i32)) to i16)
@signed = global ptr ptrauth (ptr @0, i32 2, i64 7)
@other = weak alias i32, addrspacecast (ptr addrspace(1) @"\E5\90\8D" to ptr)
@chosen = ifunc void (), ptr @resolve

define internal noundef ptr @resolve() unnamed_addr #0 section "text" comdat($group) align 16 gc "shadow-stack" prefix i32 7 !note !0 {
  ret ptr @2
}

declare !note !0 extern_weak void @""(target("spirv.Image", float, 1), <vscale x 1 x i1>)

attributes #0 = { nounwind alignstack=8 "frame-pointer"="all" }

!named = !{!0}

!0 = !{!"text }", null, ptr @table, !{i1 true}}
