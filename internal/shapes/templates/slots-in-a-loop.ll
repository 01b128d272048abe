; Many slots that are each set on a branch of one loop, and so each need a phi in its header.
define i32 @f(i32 %u0) {
e:
|  %s{i} = alloca i32
|  store i32 0, ptr %s{i}
  br label %h0
|h{i}:
|  %c{i} = icmp slt i32 %u0, {i}
|  br i1 %c{i}, label %t{i}, label %h{next}
|t{i}:
|  store i32 {i}, ptr %s{i}
|  br label %h{next}
h{n}:
|  %v{i} = load i32, ptr %s{i}
|  %u{next} = add i32 %u{i}, %v{i}
  %z = icmp eq i32 %u{n}, 0
  br i1 %z, label %h0, label %o
o:
  ret i32 %u{n}
}
