; passes: sroa
; Bytes that are copied in and out again are never poison for their neighbours' sake, as they would be in one scalar.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i32 @read_on_the_way(ptr %from, ptr %to) {
  %slot = alloca i32
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 4, i1 false)
  %seen = load i32, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 4, i1 false)
  ret i32 %seen
}

define ptr @pointer_on_the_way(ptr %from, ptr %to) {
  %slot = alloca ptr
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  %seen = load ptr, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret ptr %seen
}

define void @joined(ptr %from, ptr %to, i1 %c) {
entry:
  %slot = alloca i32
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 4, i1 false)
  br i1 %c, label %write, label %join
write:
  store i32 7, ptr %slot
  br label %join
join:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 4, i1 false)
  ret void
}

; The first slot is taken for one i32 before the second shows that half of it is read.
define i16 @cut_by_the_next_slot(ptr %from, ptr %out) {
  %first = alloca i32
  %second = alloca i32
  call void @llvm.memcpy.p0.p0.i64(ptr %first, ptr %from, i64 4, i1 false)
  %whole = load i32, ptr %first
  store i32 %whole, ptr %out
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 4, i1 false)
  %half = load i16, ptr %second
  ret i16 %half
}

; The second slot is taken for one i32 before the first shows that it is written in halves.
define i32 @gathered(i16 %a, i16 noundef %b, ptr %to) {
  %second = alloca i32
  %first = alloca i32
  %high = getelementptr i8, ptr %first, i64 2
  store i16 %a, ptr %first
  store i16 %b, ptr %high
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 4, i1 false)
  %whole = load i32, ptr %second
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %second, i64 4, i1 false)
  ret i32 %whole
}

define i8 @part_of_a_pointer(ptr %from, ptr %out) {
  %slot = alloca ptr
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  %whole = load ptr, ptr %slot
  store ptr %whole, ptr %out
  %tag = load i8, ptr %slot
  ret i8 %tag
}

define i32 @no_vectors(ptr %from, ptr %to) noimplicitfloat {
  %slot = alloca i32
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 4, i1 false)
  %seen = load i32, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 4, i1 false)
  ret i32 %seen
}
