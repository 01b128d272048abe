; passes: mem2reg
; options: remarks
; A slot has the type of its accesses, so bits in the padding of its declared type survive.

define i64 @through_padding(i64 %x) {
  %slot = alloca { i8, i32 }, align 8
  store i64 %x, ptr %slot
  %v = load i64, ptr %slot
  ret i64 %v
}

define i8 @wider_than_declared(i8 %x) {
  %slot = alloca i1
  store i8 %x, ptr %slot
  %v = load i8, ptr %slot
  ret i8 %v
}

define float @union(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %v = load float, ptr %slot
  ret float %v
}
