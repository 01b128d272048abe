; passes: predictable-memopt
; Values are read as other types by their bytes, lanes stay apart, and no pointer is made of pieces.
@format = constant [16 x i8] c"%llx %llx %llx\0A\00"
declare i32 @printf(ptr, ...)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i64 @across_fields({ i32, <2 x i16> } %x) {
  %slot = alloca i64
  store { i32, <2 x i16> } %x, ptr %slot
  %result = load i64, ptr %slot
  ret i64 %result
}

define i64 @across_stores(double %x, i16 %y) {
  %slot = alloca i64
  store double %x, ptr %slot
  store i16 %y, ptr %slot
  %result = load i64, ptr %slot
  ret i64 %result
}

define i64 @wide_fill() {
  %slot = alloca i128
  call void @llvm.memset.p0.i64(ptr %slot, i8 90, i64 16, i1 false)
  %wide = load i128, ptr %slot
  %high = lshr i128 %wide, 60
  %result = trunc i128 %high to i64
  ret i64 %result
}

define <2 x float> @half_vector(<4 x float> %somePoison) {
  %slot = alloca <4 x float>
  store <4 x float> %somePoison, ptr %slot
  %result = load <2 x float>, ptr %slot
  ret <2 x float> %result
}

define ptr @tagged(ptr %p) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  store i8 0, ptr %slot
  %result = load ptr, ptr %slot
  ret ptr %result
}

define i32 @main() {
  %a = call i64 @across_fields({ i32, <2 x i16> } { i32 1, <2 x i16> <i16 2, i16 3> })
  %b = call i64 @across_stores(double 1.5, i16 -2)
  %c = call i64 @wide_fill()
  call i32 (ptr, ...) @printf(ptr @format, i64 %a, i64 %b, i64 %c)
  ret i32 0
}
