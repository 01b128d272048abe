; passes: predictable-memopt
; A wide integer is made from a fill without a vector, which noimplicitfloat forbids.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i80 @wide() noimplicitfloat {
  %slot = alloca [16 x i8]
  call void @llvm.memset.p0.i64(ptr %slot, i8 90, i64 16, i1 false)
  %all = load i80, ptr %slot
  ret i80 %all
}
