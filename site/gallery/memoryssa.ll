; Each write makes a new state of memory. %first
; can skip the writes to %q; %second cannot.
define i32 @two(ptr %p, ptr noalias %q, i1 %c) {
entry:
  store i32 1, ptr %p
  store i32 2, ptr %q
  br i1 %c, label %side, label %join
side:
  store i32 3, ptr %q
  br label %join
join:
  %first = load i32, ptr %p
  %second = load i32, ptr %q
  %sum = add i32 %first, %second
  ret i32 %sum
}
