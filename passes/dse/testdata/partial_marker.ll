; passes: dse
; A lifetime.start for a part of a slot leaves the rest as it was, which may be poison.
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @use(ptr)

define void @stays() {
  %slot = alloca i64
  call void @use(ptr %slot)
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  store i64 undef, ptr %slot
  call void @use(ptr %slot)
  ret void
}

define void @goes() {
  %slot = alloca i64
  call void @llvm.lifetime.start.p0(i64 8, ptr %slot)
  store i64 undef, ptr %slot
  call void @use(ptr %slot)
  ret void
}
