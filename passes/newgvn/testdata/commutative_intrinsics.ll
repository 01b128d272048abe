; passes: newgvn
; Only the first two arguments of these intrinsics can be swapped.
declare void @use(...)
declare float @llvm.fma.f32(float, float, float)
declare float @llvm.maxnum.f32(float, float)
declare i8 @llvm.uadd.sat.i8(i8, i8)
declare i8 @llvm.usub.sat.i8(i8, i8)

define void @swapped(float %x, float %y, float %z, i8 %a, i8 %b) {
  %fma = call float @llvm.fma.f32(float %x, float %y, float %z)
  %fma.same = call float @llvm.fma.f32(float %y, float %x, float %z)
  %fma.other = call float @llvm.fma.f32(float %x, float %z, float %y)
  %max = call nnan float @llvm.maxnum.f32(float %x, float %y)
  %max.same = call float @llvm.maxnum.f32(float %y, float %x)
  call void (...) @use(float %fma, float %fma.same, float %fma.other, float %max, float %max.same)
  %sum = call i8 @llvm.uadd.sat.i8(i8 %a, i8 %b)
  %sum.same = call i8 @llvm.uadd.sat.i8(i8 %b, i8 %a)
  %less = call i8 @llvm.usub.sat.i8(i8 %a, i8 %b)
  %less.other = call i8 @llvm.usub.sat.i8(i8 %b, i8 %a)
  call void (...) @use(i8 %sum, i8 %sum.same, i8 %less, i8 %less.other)
  ret void
}
