; Blocks that each lead to the next and to one far away.
define i32 @f(i32 %x, ptr %p) {
entry:
  %s = alloca i32
  store i32 %x, ptr %s
  br label %node0
|node{i}:
|  %v{i} = load i32, ptr %s
|  %w{i} = add i32 %v{i}, {i}
|  store i32 %w{i}, ptr %s
|  store i32 %w{i}, ptr %p
|  %c{i} = icmp ult i32 %w{i}, %x
|  br i1 %c{i}, label %node{next}, label %node{far}
node{n}:
  %r = load i32, ptr %s
  ret i32 %r
}
