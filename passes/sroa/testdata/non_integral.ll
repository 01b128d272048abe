; passes: sroa
; Bytes that are only copied may be a non-integral pointer, which no integer can carry.
target datalayout = "e-pe10:64:64"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @through_bytes(ptr addrspace(10) %managed, ptr %to) {
  %slot = alloca ptr addrspace(10)
  %bytes = alloca [8 x i8]
  store ptr addrspace(10) %managed, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %bytes, ptr %slot, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %bytes, i64 8, i1 false)
  ret void
}

; The bytes may be such a pointer, though they are also read as a number.
define i64 @read_as_a_number(ptr %from, ptr %to) {
  %slot = alloca i64
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  %seen = load i64, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret i64 %seen
}
