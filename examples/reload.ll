; Which loads repeat an earlier one? The remarks name what supplies each value, or what stands in the way.
declare void @unknown()

define i32 @reload(ptr noalias %mine, ptr %shared, i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  store i32 %sum, ptr %mine, align 4
  %before = load i32, ptr %shared, align 4
  call void @unknown()
  %after = load i32, ptr %shared, align 4
  %kept = load i32, ptr %mine, align 4
  %swapped = add i32 %y, %x
  %zero = sub i32 %kept, %swapped
  %change = sub i32 %after, %before
  %result = add i32 %change, %zero
  ret i32 %result
}
