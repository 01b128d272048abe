; Addresses that each build on the last, and are each stored to.
define i8 @f(i8 %x) {
  %p0 = alloca [{n} x i8]
|  store i8 %x, ptr %p{i}
|  %p{next} = getelementptr inbounds i8, ptr %p{i}, i64 1
  %last = getelementptr i8, ptr %p{n}, i64 -1
  %r = load i8, ptr %last
  ret i8 %r
}
