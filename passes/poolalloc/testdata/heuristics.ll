; passes: poolalloc<NoNodes>
; options: remarks
; Every site gets a remark, even when nothing changes. Other tests run the other heuristics on these shapes.
@list = internal global ptr null
@lone = internal global ptr null

define i32 @main() {
  %list = call ptr @malloc(i64 24)
  %item = call ptr @malloc(i64 24)
  %other = call ptr @malloc(i64 16)
  %shared = call ptr @malloc(i64 8)
  store ptr %list, ptr %list
  %list.item = getelementptr i8, ptr %list, i64 8
  store ptr %item, ptr %list.item
  %list.shared = getelementptr i8, ptr %list, i64 16
  store ptr %shared, ptr %list.shared
  store ptr %other, ptr %other
  %other.shared = getelementptr i8, ptr %other, i64 8
  store ptr %shared, ptr %other.shared

  %array = call ptr @malloc(i64 80)
  %element = call ptr @malloc(i64 8)
  %random = call i32 @rand()
  %index = urem i32 %random, 10
  %slot = getelementptr ptr, ptr %array, i32 %index
  store ptr %element, ptr %slot
  %lone = call ptr @malloc(i64 8)

  %global.list = call ptr @malloc(i64 8)
  store ptr %global.list, ptr %global.list
  store ptr %global.list, ptr @list
  %global.lone = call ptr @malloc(i64 8)
  store ptr %global.lone, ptr @lone
  ret i32 0
}

declare ptr @malloc(i64)
declare i32 @rand()
