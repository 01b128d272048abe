; One slot that may be filled again and again, and has another byte read after each chance.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define i8 @f(i8 %sum0, i1 %c) {
entry:
  %slot = alloca [{n} x i8]
  br label %head0
|head{i}:
|  %field{i} = getelementptr i8, ptr %slot, i64 {i}
|  %v{i} = load i8, ptr %field{i}
|  %sum{next} = add i8 %sum{i}, %v{i}
|  store i8 1, ptr %field{i}
|  br i1 %c, label %fill{i}, label %head{next}
|fill{i}:
|  call void @llvm.memset.p0.i64(ptr %slot, i8 %sum{i}, i64 {n}, i1 false)
|  br label %head{next}
head{n}:
  ret i8 %sum{n}
}
