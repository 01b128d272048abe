; passes: mem2reg
; options: remarks
; A slot whose address only promoted slots held is promoted in turn. Any other use of the address keeps it.

declare void @use(ptr)

define i32 @chain(i32 %x) {
  %a = alloca i32
  %b = alloca ptr
  %c = alloca ptr
  store i32 %x, ptr %a
  store ptr %a, ptr %b
  store ptr %b, ptr %c
  %pb = load ptr, ptr %c
  %pa = load ptr, ptr %pb
  %v = load i32, ptr %pa
  ret i32 %v
}

define void @kept(ptr %out) {
  %passed = alloca i32
  %stored = alloca i32
  %volatile = alloca i32
  %indexed = alloca [2 x i32]
  call void @use(ptr %passed)
  store ptr %stored, ptr %out
  store volatile i32 0, ptr %volatile
  %second = getelementptr i32, ptr %indexed, i64 1
  store i32 0, ptr %second
  ret void
}
