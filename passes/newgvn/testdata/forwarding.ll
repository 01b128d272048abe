; passes: newgvn
; options: remarks
; Loads take their value across types and widths from stores, loads, memset, constant memcpy and calloc.
@table = constant [2 x i32] [i32 7, i32 9]

declare void @use(...)
declare ptr @calloc(i64, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @sources(ptr %p, i64 %x, i8 %byte) {
  %second = getelementptr i8, ptr %p, i64 4
  store i64 %x, ptr %p
  %high = load float, ptr %second
  call void @llvm.memset.p0.i64(ptr %p, i8 %byte, i64 8, i1 false)
  %filled = load i16, ptr %second
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @table, i64 8, i1 false)
  %nine = load i32, ptr %second
  %too.wide = load i64, ptr %second
  %fresh = call ptr @calloc(i64 1, i64 8)
  %null = load ptr, ptr %fresh
  call void (...) @use(float %high, i16 %filled, i32 %nine, i64 %too.wide, ptr %null)
  ret void
}

; One poison byte would make all of %wide poison, so it is loaded lane by lane.
define void @from_load(ptr %p) {
  %wide = load i32, ptr %p
  %narrow = load i8, ptr %p
  call void (...) @use(i32 %wide, i8 %narrow)
  ret void
}
