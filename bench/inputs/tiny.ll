define i32 @scale(i32 %x, i32 %y) {
  %slot = alloca i32, align 4
  %sum = add i32 %x, %y
  store i32 %sum, ptr %slot, align 4
  %first = load i32, ptr %slot, align 4
  %second = add i32 %y, %x
  %product = mul i32 %first, %second
  %result = add i32 %product, 0
  ret i32 %result
}
