; passes: dse
; options: remarks
; A memset or a copy loses its dead ends, but not its alignment.

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @both_ends(ptr noalias %p, ptr %q, i64 %x) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 dereferenceable(32) %p, ptr align 4 %q, i64 32, i1 false), !tbaa.struct !0
  store i64 %x, ptr %p
  %last = getelementptr i8, ptr %p, i64 24
  store i64 %x, ptr %last
  ret void
}

define void @would_lose_alignment(ptr %p, i32 %x) {
  call void @llvm.memset.p0.i64(ptr align 16 %p, i8 0, i64 32, i1 false)
  store i32 %x, ptr %p
  ret void
}

; Each bit stands for four bytes here, and the last for three.
define void @large(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 199, i1 false)
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 11, i1 false)
  %tail = getelementptr i8, ptr %p, i64 101
  call void @llvm.memset.p0.i64(ptr %tail, i8 2, i64 98, i1 false)
  ret void
}

define i8 @one_byte_read() {
  %s = alloca [16 x i8]
  call void @llvm.memset.p0.i64(ptr %s, i8 7, i64 16, i1 false)
  %at = getelementptr i8, ptr %s, i64 5
  %v = load i8, ptr %at
  ret i8 %v
}

!0 = !{i64 0, i64 32, null}
