; passes: sroa
; The first byte of an integer is its highest.
target datalayout = "E"

define i32 @join(i8 %first, i24 %rest) {
  %slot = alloca i32
  store i8 %first, ptr %slot
  %after = getelementptr i8, ptr %slot, i64 1
  store i24 %rest, ptr %after, align 1
  %result = load i32, ptr %slot
  ret i32 %result
}

define i8 @first(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %result = load i8, ptr %slot
  ret i8 %result
}
