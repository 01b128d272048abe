; passes: newgvn
; A callee that keeps only the right to read cannot write later. It can write during
; its own call unless it is readonly, and a second, full escape ends the promise.
declare void @keep(ptr)
declare void @other()

define i32 @reads() {
  %slot = alloca i32
  store i32 1, ptr %slot
  call void @keep(ptr readonly captures(address, read_provenance) %slot)
  call void @other()
  %gone = load i32, ptr %slot
  ret i32 %gone
}

define i32 @writes_now() {
  %slot = alloca i32
  store i32 1, ptr %slot
  call void @keep(ptr captures(address, read_provenance) %slot)
  %stays = load i32, ptr %slot
  ret i32 %stays
}

define i32 @escapes_later(ptr %out) {
  %slot = alloca i32
  store i32 1, ptr %slot
  call void @keep(ptr readonly captures(read_provenance) %slot)
  %gone = load i32, ptr %slot
  store ptr %slot, ptr %out
  call void @other()
  %stays = load i32, ptr %slot
  %sum = add i32 %gone, %stays
  ret i32 %sum
}

declare ptr @give(ptr readonly captures(read_provenance, ret: address, provenance))

define i32 @returned() {
  %slot = alloca i32
  store i32 1, ptr %slot
  %same = call ptr @give(ptr %slot)
  call void @keep(ptr %same)
  %stays = load i32, ptr %slot
  ret i32 %stays
}
