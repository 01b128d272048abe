; A chain of diamonds whose stores and loads cannot be promoted, and never alias.
define i32 @f(ptr noalias %p, ptr noalias %q, i32 %sum0) {
entry:
  br label %head0
|head{i}:
|  %from{i} = getelementptr inbounds i32, ptr %q, i64 {i}
|  %v{i} = load i32, ptr %from{i}
|  %sum{next} = add i32 %sum{i}, %v{i}
|  %to{i} = getelementptr inbounds i32, ptr %p, i64 {i}
|  %c{i} = icmp slt i32 %v{i}, {i}
|  br i1 %c{i}, label %left{i}, label %right{i}
|left{i}:
|  store i32 %v{i}, ptr %to{i}
|  br label %head{next}
|right{i}:
|  store i32 {i}, ptr %to{i}
|  br label %head{next}
head{n}:
  ret i32 %sum{n}
}
