; Loops nested in one another, each with a counter in a slot of its own.
define i32 @f(i32 %x, ptr %p) {
e:
|  %s{i} = alloca i32
  br label %b0
|b{i}:
|  store i32 0, ptr %s{i}
|  br label %h{i}
|h{i}:
|  %v{i} = load i32, ptr %s{i}
|  %c{i} = icmp slt i32 %v{i}, %x
|  br i1 %c{i}, label %b{next}, label %a{i}
|a{next}:
|  %w{i} = load i32, ptr %s{i}
|  %n{i} = add nsw i32 %w{i}, 1
|  store i32 %n{i}, ptr %s{i}
|  br label %h{i}
b{n}:
  %l = load i32, ptr %p
  %m = add i32 %l, 1
  store i32 %m, ptr %p
  br label %a{n}
a0:
  ret i32 0
}
