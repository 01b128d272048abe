; A chain of diamonds that each update one slot.
define i32 @f(i32 %x) {
entry:
  %s = alloca i32
  store i32 %x, ptr %s
  br label %head0
|head{i}:
|  %v{i} = load i32, ptr %s
|  %c{i} = icmp slt i32 %v{i}, {i}
|  br i1 %c{i}, label %left{i}, label %right{i}
|left{i}:
|  %a{i} = add i32 %v{i}, %x
|  store i32 %a{i}, ptr %s
|  br label %head{next}
|right{i}:
|  %b{i} = xor i32 %v{i}, {i}
|  store i32 %b{i}, ptr %s
|  br label %head{next}
head{n}:
  %r = load i32, ptr %s
  ret i32 %r
}
