; passes: sroa
; options: remarks
; What needs an address keeps it, and no more than that stays in memory.
declare void @keep(ptr)
declare void @look(ptr readonly captures(address, read_provenance))

define i32 @escapes() {
  %slot = alloca [2 x i32]
  store i32 1, ptr %slot
  call void @keep(ptr %slot)
  %result = load i32, ptr %slot
  ret i32 %result
}

define i32 @only_read() {
  %slot = alloca [2 x i32]
  store i32 1, ptr %slot
  call void @look(ptr %slot)
  %result = load i32, ptr %slot
  ret i32 %result
}

define i32 @indexed(i64 %i) {
  %slot = alloca [2 x i32]
  store i32 1, ptr %slot
  %element = getelementptr i32, ptr %slot, i64 %i
  store i32 2, ptr %element
  %result = load i32, ptr %slot
  ret i32 %result
}

define i32 @volatile_field(i32 %x) {
  %slot = alloca [2 x i32], align 8
  store i32 %x, ptr %slot
  %second = getelementptr i32, ptr %slot, i64 1
  store volatile i32 2, ptr %second
  %result = load i32, ptr %slot
  ret i32 %result
}
