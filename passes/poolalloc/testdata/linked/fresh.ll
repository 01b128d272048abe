; If the result of @make stayed noalias, LLVM would join the two copies after the pool is destroyed.
@format = private constant [4 x i8] c"%d\0A\00"

define internal noalias ptr @make(i8 %byte) noinline nounwind {
  %object = call ptr @malloc(i64 200)
  call void @llvm.memset.p0.i64(ptr %object, i8 %byte, i64 200, i1 false)
  ret ptr %object
}

define internal void @fetch(ptr %out, i8 %byte) nounwind sanitize_address {
  %object = call noalias ptr @make(i8 %byte)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %object, i64 200, i1 false)
  call void @free(ptr %object)
  ret void
}

define void @get(ptr noalias %out, i8 %byte) noinline nounwind sanitize_address {
  %copy = alloca [200 x i8]
  call void @fetch(ptr %copy, i8 %byte)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %copy, i64 200, i1 false)
  ret void
}

define i32 @main() {
  %out = alloca [200 x i8]
  call void @get(ptr %out, i8 7)
  %byte = load i8, ptr %out
  %wide = zext i8 %byte to i32
  %count = call i32 (ptr, ...) @printf(ptr @format, i32 %wide)
  ret i32 0
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
