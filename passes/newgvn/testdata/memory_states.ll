; passes: newgvn
; options: remarks
; A store of what memory holds changes no state, so loads see through it and through its phi.
; In @withdrawn that holds only on the first trip, and must be taken back.
define i32 @unchanged(ptr %p, ptr %q, i1 %c) {
entry:
  store i32 5, ptr %p
  %before = load i32, ptr %q
  br i1 %c, label %side, label %join
side:
  store i32 5, ptr %p
  br label %join
join:
  %after = load i32, ptr %q
  store i32 %after, ptr %q
  %r = sub i32 %before, %after
  ret i32 %r
}

define i32 @withdrawn(ptr %p, ptr %q) {
entry:
  store i32 0, ptr %p
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %seen = load i32, ptr %q
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %done
done:
  ret i32 %seen
}

define i32 @main() {
  %p = alloca i32
  %r = call i32 @withdrawn(ptr %p, ptr %p)
  ret i32 %r
}
