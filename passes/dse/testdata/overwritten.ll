; passes: dse
; options: remarks, stats
; A write goes if every path replaces its bytes before anything may read them.

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @both_arms(ptr %p, i1 %c, i32 %x) {
entry:
  %square = mul i32 %x, %x
  store i32 %square, ptr %p
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  ret void
right:
  store i64 2, ptr %p
  ret void
}

define void @one_arm(ptr %p, i1 %c) {
entry:
  store i32 0, ptr %p
  br i1 %c, label %set, label %done
set:
  store i32 1, ptr %p
  br label %done
done:
  ret void
}

define i32 @may_be_read(ptr %p, ptr %q) {
  store i32 0, ptr %p
  %v = load i32, ptr %q
  store i32 1, ptr %p
  ret i32 %v
}

define i32 @in_halves(ptr %p, i64 %wide, i32 %x) {
  %high = getelementptr i8, ptr %p, i64 4
  store i64 %wide, ptr %p
  store i32 %x, ptr %p
  %v = load i32, ptr %p
  store i32 %x, ptr %high
  ret i32 %v
}

define void @only_half(ptr %p, i64 %wide, i32 %x) {
  store i64 %wide, ptr %p
  store i32 %x, ptr %p
  ret void
}

define void @copy_reads_first(ptr %p, ptr %q) {
  store i32 0, ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

define void @lengths(ptr %p, i64 %n, i64 %m) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %n, i1 false)
  call void @llvm.memset.p0.i64(ptr %p, i8 2, i64 %n, i1 false)
  call void @llvm.memset.p0.i64(ptr %p, i8 3, i64 %m, i1 false)
  ret void
}
