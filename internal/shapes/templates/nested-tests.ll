; Cheap tests nested in one another, each with a join of its own, and a run of tests that share one failure.
declare void @fail()
define i32 @nested(i32 %x0) {
entry:
  br label %test0
|test{i}:
|  %x{next} = add i32 %x{i}, {i}
|  %c{i} = icmp ult i32 %x{next}, {far}
|  br i1 %c{i}, label %test{next}, label %end{i}
|end{i}:
|  %r{i} = phi i32 [ {i}, %test{i} ], [ %r{next}, %out{next} ]
|  br label %out{i}
|out{next}:
|  br label %end{i}
test{n}:
  %r{n} = xor i32 %x{n}, 1
  br label %out{n}
out0:
  ret i32 %r0
}
define i32 @shared(i32 %x) {
entry:
  br label %test0
|test{i}:
|  %c{i} = icmp sgt i32 %x, {i}
|  br i1 %c{i}, label %check{i}, label %hop{i}
|check{i}:
|  %d{i} = icmp ne i32 %x, {far}
|  br i1 %d{i}, label %test{next}, label %never{i}
|never{i}:
|  unreachable
|hop{i}:
|  br label %hop{next}
test{n}:
  ret i32 1
hop{n}:
  call void @fail()
  ret i32 0
}
