; passes: sroa
; An atomic access stays as aligned as it was, or it would become a library call.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i64 @inside_a_piece_that_starts_at_four(ptr %from) {
  %slot = alloca [16 x i8], align 16
  %tail = getelementptr i8, ptr %slot, i64 4
  %word = getelementptr i8, ptr %slot, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr %tail, ptr %from, i64 12, i1 true)
  %result = load atomic i64, ptr %word seq_cst, align 8
  ret i64 %result
}
