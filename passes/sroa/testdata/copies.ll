; passes: sroa
; Copies carry types from slot to slot; bytes that are only copied stay one copy, with true alignments.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define ptr @chain(ptr %p, i64 %n) {
  %first = alloca [16 x i8], align 8
  %middle = alloca [16 x i8], align 8
  %last = alloca [16 x i8], align 8
  store ptr %p, ptr %first
  %length = getelementptr i8, ptr %first, i64 8
  store i64 %n, ptr %length
  call void @llvm.memcpy.p0.p0.i64(ptr %middle, ptr %first, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %last, ptr %middle, i64 16, i1 false)
  %result = load ptr, ptr %last
  ret ptr %result
}

define void @header(ptr %from, ptr %to) {
  %slot = alloca [64 x i8], align 16
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %slot, ptr align 8 dereferenceable(64) %from, i64 64, i1 false)
  store i32 7, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %slot, i64 64, i1 false)
  ret void
}

define void @only_copied(ptr %from, ptr %to) {
  %slot = alloca { ptr }
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
}

define i32 @within(i32 %x) {
  %slot = alloca [2 x i32]
  store i32 %x, ptr %slot
  %second = getelementptr i32, ptr %slot, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %slot, i64 4, i1 false)
  %result = load i32, ptr %second
  ret i32 %result
}
