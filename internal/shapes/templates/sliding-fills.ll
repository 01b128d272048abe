; One slot that is filled from each byte on to its end, with a write and a read of some byte after each fill.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define i8 @f(i8 %sum0) {
  %slot = alloca [{n} x i8]
|  %rest{i} = getelementptr i8, ptr %slot, i64 {i}
|  call void @llvm.memset.p0.i64(ptr %rest{i}, i8 %sum{i}, i64 {back}, i1 false)
|  store i8 1, ptr %rest{i}
|  %other{i} = getelementptr i8, ptr %slot, i64 {far}
|  %v{i} = load i8, ptr %other{i}
|  %sum{next} = add i8 %sum{i}, %v{i}
  ret i8 %sum{n}
}
