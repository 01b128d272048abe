; Loops nested in one another, around one update of a slot.
define i32 @f(i32 %x, ptr %p) {
before0:
  %s = alloca i32
  store i32 0, ptr %s
  br label %head0
|head{i}:
|  %i{i} = phi i32 [ 0, %before{i} ], [ %next{i}, %latch{i} ]
|  br label %before{next}
|before{next}:
|  br label %head{next}
|latch{i}:
|  %next{i} = add i32 %i{i}, 1
|  %c{i} = icmp slt i32 %next{i}, %x
|  br i1 %c{i}, label %head{i}, label %after{i}
|after{next}:
|  br label %latch{i}
head{n}:
  %v = load i32, ptr %s
  %w = add i32 %v, 1
  store i32 %w, ptr %s
  store i32 %w, ptr %p
  br label %after{n}
after0:
  %r = load i32, ptr %s
  ret i32 %r
}
