; passes: dse
; options: remarks
; A write goes if the memory already holds its value, with the same type.

declare ptr @calloc(i64, i64)
declare void @use(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @restored(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  store i32 1, ptr %p
  store i32 %v, ptr %p
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %q, i64 8, i1 false)
  ret void
}

define void @changed_between(ptr %p, ptr %q) {
  %v = load i32, ptr %p, !tbaa !0
  store float 1.0, ptr %q, !tbaa !1
  store i32 %v, ptr %p, !tbaa !0
  ret void
}

define ptr @zeroed(ptr noalias %p, i64 %i) {
  %fresh = call ptr @calloc(i64 8, i64 8)
  %at = getelementptr ptr, ptr %fresh, i64 %i
  store ptr null, ptr %at
  store double -0.0, ptr %fresh
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 16, i1 false)
  %inside = getelementptr i8, ptr %p, i64 8
  store i64 0, ptr %inside
  %across = getelementptr i8, ptr %p, i64 15
  store i16 0, ptr %across
  ret ptr %fresh
}

define float @new_type(ptr %p) {
  store float 0.0, ptr %p, !tbaa !1
  %v = load float, ptr %p, !tbaa !1
  store i32 0, ptr %p, !tbaa !0
  ret float %v
}

define void @undefined(ptr noalias %p) {
  %s = alloca i32
  store i32 undef, ptr %s
  store i32 undef, ptr %p
  call void @use(ptr %s)
  store i32 poison, ptr %p
  ret void
}

define i32 @merged(ptr %p) {
  store i32 0, ptr %p
  %second = getelementptr i8, ptr %p, i64 1
  store i8 1, ptr %second
  %v = load i32, ptr %p
  store i8 2, ptr %p
  ret i32 %v
}

!0 = !{!2, !2, i64 0}
!1 = !{!3, !3, i64 0}
!2 = !{!"int", !4, i64 0}
!3 = !{!"float", !4, i64 0}
!4 = !{!"root"}
