; passes: predictable-memopt
; A copy is read where it was made, before its source changes; a cycle of copies ends.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i32 @source_changes(ptr %from) {
  %slot = alloca [4 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr align 8 %from, i64 16, i1 false)
  call void @llvm.memset.p0.i64(ptr %from, i8 0, i64 16, i1 false)
  %second = getelementptr i32, ptr %slot, i64 1
  %result = load i32, ptr %second
  ret i32 %result
}

define i16 @chain(i8 %byte) {
  %first = alloca [8 x i8]
  %second = alloca [8 x i8]
  call void @llvm.memset.p0.i64(ptr %first, i8 %byte, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 8, i1 false)
  %result = load i16, ptr %second
  ret i16 %result
}

define i32 @cycle(i1 %again) {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  br label %head
head:
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %b, i64 4, i1 false)
  br i1 %again, label %head, label %done
done:
  %result = load i32, ptr %a
  ret i32 %result
}
