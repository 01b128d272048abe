; Many slots, each stored in a block of its own and read far away.
define i32 @f(i32 %sum0) {
entry:
|  %s{i} = alloca i32
  br label %head0
|head{i}:
|  %c{i} = icmp slt i32 %sum{i}, {i}
|  br i1 %c{i}, label %set{i}, label %get{i}
|set{i}:
|  store i32 %sum{i}, ptr %s{i}
|  br label %get{i}
|get{i}:
|  %v{i} = load i32, ptr %s{far}
|  %sum{next} = add i32 %sum{i}, %v{i}
|  br label %head{next}
head{n}:
  ret i32 %sum{n}
}
