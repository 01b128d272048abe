; passes: dse
; A callee that has kept the right to read a slot may read it in any later call, so both stores stay.
declare void @keep(ptr readonly captures(address, read_provenance))
declare void @other()

define void @watched() {
  %slot = alloca i32
  call void @keep(ptr %slot)
  store i32 1, ptr %slot
  call void @other()
  store i32 2, ptr %slot
  call void @other()
  ret void
}
