; Tests of one value, each nested in the else of the last, with a join for each.
declare i32 @effect(i32)
define i32 @f(i32 %x) {
entry:
  %s = alloca i32
  store i32 0, ptr %s
  br label %test0
|test{i}:
|  %c{i} = icmp eq i32 %x, {i}
|  br i1 %c{i}, label %then{i}, label %test{next}
|then{i}:
|  %v{i} = call i32 @effect(i32 %x)
|  store i32 %v{i}, ptr %s
|  br label %end{i}
|end{next}:
|  br label %end{i}
test{n}:
  br label %end{n}
end0:
  %r = load i32, ptr %s
  ret i32 %r
}
