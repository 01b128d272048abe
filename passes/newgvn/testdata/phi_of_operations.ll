; passes: newgvn
; options: remarks
; An operation on a phi becomes a phi; not by reusing a load that the loop overwrites.
define i32 @constants(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %x = phi i32 [ 1, %side ], [ 2, %entry ]
  %r = mul i32 %x, 10
  ret i32 %r
}

define i32 @overwritten(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %mask = phi i32 [ 0, %entry ], [ -1, %loop ]
  %v = load i32, ptr %p
  %masked = and i32 %mask, %v
  %next = add i32 %v, 1
  store i32 %next, ptr %p
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %masked
}

define i32 @main() {
  %p = alloca i32
  store i32 3, ptr %p
  %r = call i32 @overwritten(ptr %p, i32 7)
  ret i32 %r
}
