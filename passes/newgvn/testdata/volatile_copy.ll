; passes: newgvn
; A volatile copy may change its source, as a volatile load may. A plain one does not.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i32 @device(ptr noalias %to, ptr noalias %register) {
  store i32 1, ptr %register
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %register, i64 4, i1 false)
  %gone = load i32, ptr %register
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %register, i64 4, i1 true)
  %stays = load i32, ptr %register
  %sum = add i32 %gone, %stays
  ret i32 %sum
}
