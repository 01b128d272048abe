; A loop whose phis each take the next one's value, so that a change takes as many rounds to arrive.
define i32 @f(i32 %x) {
entry:
  br label %loop
loop:
|  %p{i} = phi i32 [ 0, %entry ], [ %p{next}, %loop ]
  %p{n} = add i32 %p0, 1
  %c = icmp slt i32 %p{n}, %x
  br i1 %c, label %loop, label %done
done:
  ret i32 %p0
}
