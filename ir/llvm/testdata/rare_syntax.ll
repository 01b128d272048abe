; passes: instsimplify,simplifycfg
; What LangRef allows and compilers do not print: named address spaces, hexadecimal integers,
; attributes on lines of their own, and metadata as the argument of a pad.
target datalayout = "p2(flash):32:8"

@table = addrspace("flash") constant i8 0

declare void @effect(i32)
  nocf_check
  sanitize_thread

define ptr addrspace("flash") @named_space() {
  ret ptr addrspace(2) @table
}

define i32 @hexadecimal_case() {
entry:
  switch i32 16, label %other [ i32 u0x10, label %sixteen ]
sixteen:
  ret i32 1
other:
  ret i32 0
}

define ptr @hexadecimal_values(ptr %p) {
  call void @effect(i32 s0x0001)
    nocf_check
  call void @effect(i32 s0x5)
  call void @effect(i32 s0x0)
  call void @effect(i32 u0xFFFFFFFFF00000002)
  %zero = add i32 s0x3, 1
  call void @effect(i32 %zero)
  %field = getelementptr { i8, i8 }, ptr %p, i32 0, i32 u0x1
  ret ptr %field
}

define void @pad() personality ptr null {
entry:
  invoke void @effect(i32 u0x0) to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none [metadata !"note"]
  cleanupret from %pad unwind to caller
done:
  ret void
}
