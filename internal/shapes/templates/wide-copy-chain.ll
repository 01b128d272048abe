; An array that is copied from slot to slot, changed in each, and read element by element from the last.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define i8 @f(i8 %sum0) {
|  %s{i} = alloca [{n} x i8]
  %s{n} = alloca [{n} x i8]
|  %to{i} = getelementptr i8, ptr %s{i}, i64 {i}
|  store i8 %sum0, ptr %to{i}
|  call void @llvm.memcpy.p0.p0.i64(ptr %s{next}, ptr %s{i}, i64 {n}, i1 false)

|  %from{i} = getelementptr i8, ptr %s{n}, i64 {i}
|  %v{i} = load i8, ptr %from{i}
|  %sum{next} = add i8 %sum{i}, %v{i}
  ret i8 %sum{n}
}
