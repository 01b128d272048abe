; passes: dse,simplifycfg
; A volatile access may be the last thing that runs: it stays, and so do the writes before it that others can see.

@reason = global i32 0

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @reset(ptr %register) {
  store i32 1, ptr @reason
  store volatile i32 1, ptr %register
  unreachable
}

define void @reset_by_memset(ptr %register) {
  store i32 1, ptr @reason
  call void @llvm.memset.p0.i64(ptr %register, i8 0, i64 4, i1 true)
  unreachable
}

define void @private(ptr %register) {
  %slot = alloca i32
  store i32 1, ptr %slot
  store volatile i32 1, ptr %register
  ret void
}
