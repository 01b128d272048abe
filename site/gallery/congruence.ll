; %i and %j start equal and take equal steps, so
; they are one value, and %apart is never entered.
define i32 @twins(i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %on ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %on ]
  %gap = sub i32 %i, %j
  %same = icmp eq i32 %gap, 0
  br i1 %same, label %on, label %apart
on:
  %i.next = add i32 %i, 1
  %j.next = add i32 1, %j
  %more = icmp slt i32 %i.next, %count
  br i1 %more, label %loop, label %done
apart:
  ret i32 -1
done:
  ret i32 %j.next
}
