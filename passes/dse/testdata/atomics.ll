; passes: dse
; Volatile and atomic writes stay, and so does what they may publish to another thread.

@data = global i32 0
@ready = global i32 0
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @publishes() {
  %private = alloca i32
  store i32 1, ptr %private
  store i32 1, ptr @data
  store atomic i32 1, ptr @ready release, align 4
  store i32 2, ptr @data
  fence release
  store i32 3, ptr @data
  %old = atomicrmw add ptr @ready, i32 1 seq_cst
  store i32 4, ptr @data
  store atomic i32 2, ptr @ready monotonic, align 4
  store i32 5, ptr @data
  ret void
}

define void @another_thread_writes() {
  %v = load i32, ptr @data
  store atomic i32 1, ptr @ready release, align 4
  %seen = load atomic i32, ptr @ready acquire, align 4
  store i32 %v, ptr @data
  ret void
}

define void @not_plain(ptr %p) {
  %s = alloca i32
  store volatile i32 1, ptr %s
  call void @llvm.memset.p0.i64(ptr %s, i8 0, i64 4, i1 true)
  store atomic i32 1, ptr %p unordered, align 4
  store i32 2, ptr %p
  %v = load volatile i32, ptr %p
  store i32 %v, ptr %p
  ret void
}
