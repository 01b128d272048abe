; passes: newgvn
; options: remarks
; A load after a join becomes a phi. One way in may get a load of its own, but only if it was sure to load.
declare void @may_exit() memory(none)

define i32 @both(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %join
right:
  store i32 2, ptr %q
  br label %join
join:
  %which = phi ptr [ %p, %left ], [ %q, %right ]
  %r = load i32, ptr %which
  ret i32 %r
}

define i32 @one(i1 %c, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  store i32 1, ptr %p
  br label %join
join:
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @not_sure(i1 %c, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  store i32 1, ptr %p
  br label %join
join:
  call void @may_exit()
  %r = load i32, ptr %p
  ret i32 %r
}

define void @previous_element(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %at
  %next = add i64 %i, 1
  %after = getelementptr inbounds i32, ptr %a, i64 %next
  %doubled = shl i32 %v, 1
  store i32 %doubled, ptr %after
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
