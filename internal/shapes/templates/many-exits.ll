; Many heap objects that could each have a pool, and as many returns.
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @main(i32 %x) {
e:
  br label %h0
|h{i}:
|  %s{i} = call ptr @malloc(i64 16)
|  store ptr %s{i}, ptr %s{i}
|  %c{i} = icmp eq i32 %x, {i}
|  br i1 %c{i}, label %t{i}, label %h{next}
|t{i}:
|  ret i32 {i}
h{n}:
|  call void @free(ptr %s{i})
  ret i32 0
}
