; passes: newgvn
; An i24 does not lie in a vector as it does in memory, so it is not cut from a wider load.
declare void @use(i48, i24)

define void @halves(ptr %p) {
  %wide = load i48, ptr %p
  %narrow = load i24, ptr %p
  call void @use(i48 %wide, i24 %narrow)
  ret void
}
