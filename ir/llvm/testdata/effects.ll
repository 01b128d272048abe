; passes: newgvn
; Effects that no attribute shows, and vectors that may not be made.

; A volatile load may change what it reads, but nothing else.
define i32 @volatile_load(ptr noalias %register, ptr noalias %other) {
  store i32 1, ptr %register
  store i32 2, ptr %other
  %status = load volatile i32, ptr %register
  %unknown = load i32, ptr %register
  %two = load i32, ptr %other
  %sum = add i32 %unknown, %two
  ret i32 %sum
}

define void @assembly() {
  call void asm   sideeffect "pause", ""() memory(none) nounwind willreturn
  call void asm "nop", ""() memory(none) nounwind willreturn
  ret void
}

define i8 @no_vectors(ptr %p, ptr noalias %out) noimplicitfloat {
  %wide = load i32, ptr %p
  store i32 %wide, ptr %out
  %narrow = load i8, ptr %p
  ret i8 %narrow
}
