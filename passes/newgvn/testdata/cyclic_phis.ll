; passes: newgvn
; options: remarks
; Two counters that step alike are one, and a value that only a dead branch changes is constant.
define i32 @twins(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %latch ]
  %flag = phi i32 [ 1, %entry ], [ %flag.next, %latch ]
  %apart = icmp ne i32 %i, %j
  br i1 %apart, label %never, label %latch
never:
  br label %latch
latch:
  %flag.next = phi i32 [ 2, %never ], [ %flag, %loop ]
  %i.next = add i32 %i, 1
  %j.next = add i32 %j, 1
  %more = icmp slt i32 %j.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %flag.next
}
