; passes: sroa
; Poison stays in the bytes and lanes that had it, and undef does not become poison.
define i8 @overwritten(i32 %maybePoison, i8 %x, ptr %out) {
  %slot = alloca i32
  store i32 %maybePoison, ptr %slot
  store i8 %x, ptr %slot
  %whole = load i32, ptr %slot
  store i32 %whole, ptr %out
  %result = load i8, ptr %slot
  ret i8 %result
}

define i32 @lanes(<4 x i32> %somePoison, ptr %out) {
  %slot = alloca <2 x i64>
  store <4 x i32> %somePoison, ptr %slot
  %wide = load <2 x i64>, ptr %slot
  store <2 x i64> %wide, ptr %out
  %result = load i32, ptr %slot
  ret i32 %result
}

define <2 x float> @one_lane(float %y) {
  %slot = alloca { float, float }
  %second = getelementptr float, ptr %slot, i64 1
  store float %y, ptr %second
  %result = load <2 x float>, ptr %slot
  ret <2 x float> %result
}

define i32 @one_path(i1 %c, i32 %maybePoison) {
entry:
  %slot = alloca [2 x i32]
  %second = getelementptr i32, ptr %slot, i64 1
  br i1 %c, label %write, label %join
write:
  store i32 %maybePoison, ptr %second
  br label %join
join:
  %result = load i32, ptr %second
  ret i32 %result
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i32 @copied_beside_poison(ptr %from, ptr %out) {
  %slot = alloca { i32, i32 }
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  %whole = load i64, ptr %slot
  store i64 %whole, ptr %out
  %result = load i32, ptr %slot
  ret i32 %result
}

define i32 @copied_into_a_lane(ptr %from, ptr %out) {
  %slot = alloca <2 x i64>
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 16, i1 false)
  %whole = load <2 x i64>, ptr %slot
  store <2 x i64> %whole, ptr %out
  %result = load i32, ptr %slot
  ret i32 %result
}
