; A pointer to a slot that passes through one phi after another, and is used after each.
define i32 @f(i32 %x) {
entry:
  %p0 = alloca [{n} x i32]
  br label %head0
|head{i}:
|  %v{i} = load i32, ptr %p{i}
|  %c{i} = icmp slt i32 %v{i}, %x
|  br i1 %c{i}, label %step{i}, label %join{i}
|step{i}:
|  store i32 %x, ptr %p{i}
|  %q{i} = getelementptr i32, ptr %p{i}, i64 1
|  br label %join{i}
|join{i}:
|  %p{next} = phi ptr [ %p{i}, %head{i} ], [ %q{i}, %step{i} ]
|  br label %head{next}
head{n}:
  %r = load i32, ptr %p0
  ret i32 %r
}
