; passes: sroa
; Only bytes count: no bit of a union, of padding or around an i1 is lost to the declared type.
@from = global [8 x i8] c"\01\02\03\04\05\06\07\08"
@to = global i64 0
@format = constant [16 x i8] c"%llx %llx %llx\0A\00"
declare i32 @printf(ptr, ...)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i8 @padding() {
  %slot = alloca { i8, i32 }, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr @from, i64 8, i1 false)
  %tag = load i8, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr @to, ptr %slot, i64 8, i1 false)
  ret i8 %tag
}

define i1 @spare_bits(ptr %from, ptr %to, i1 %isFlag) {
entry:
  %slot = alloca i1
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 1, i1 false)
  br i1 %isFlag, label %flag, label %other
flag:
  %value = load i1, ptr %slot
  ret i1 %value
other:
  ret i1 false
}

define i64 @patched(double %x, i16 %y) {
  %slot = alloca double
  store double %x, ptr %slot
  %middle = getelementptr i8, ptr %slot, i64 2
  store i16 %y, ptr %middle
  %bits = load i64, ptr %slot
  ret i64 %bits
}

define i64 @filled(i8 %byte) {
  %slot = alloca [4 x i32]
  call void @llvm.memset.p0.i64(ptr %slot, i8 %byte, i64 16, i1 false)
  %wide = load i128, ptr %slot
  %high = lshr i128 %wide, 60
  %result = trunc i128 %high to i64
  ret i64 %result
}

define i24 @odd_part(<3 x i32> %x) {
  %slot = alloca <3 x i32>
  store <3 x i32> %x, ptr %slot
  %result = load i24, ptr %slot
  ret i24 %result
}

define i32 @main() {
  call i8 @padding()
  %copied = load i64, ptr @to
  %patched = call i64 @patched(double 1.5, i16 -2)
  %filled = call i64 @filled(i8 90)
  call i32 (ptr, ...) @printf(ptr @format, i64 %copied, i64 %patched, i64 %filled)
  ret i32 0
}
