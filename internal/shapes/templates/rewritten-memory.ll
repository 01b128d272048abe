; One place that is given the same value again and again, another that is overwritten, and a call that is passed many slots.
declare void @use(...) memory(argmem: read)
define i32 @f(ptr noalias %same, ptr noalias %overwritten, ptr %p, i32 %sum0) {
|  %s{i} = alloca i32
|  store i32 7, ptr %same
|  store i32 %sum{i}, ptr %overwritten
|  %v{i} = load i32, ptr %p
|  %sum{next} = add i32 %sum{i}, %v{i}
|  store i32 %v{i}, ptr %s{i}
  call void (...) @use(
|    ptr %s{i},
    ptr %p)
  ret i32 %sum{n}
}
