; One slot whose fields are written on separate branches, with calls and fills of the whole between them.
declare void @look(ptr nocapture readonly)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define i8 @f(i8 %sum0, i1 %c) {
entry:
  %slot = alloca [{n} x i8]
  br label %head0
|head{i}:
|  %field{i} = getelementptr i8, ptr %slot, i64 {i}
|  call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 {n}, i1 false)
|  br i1 %c, label %write{i}, label %join{i}
|write{i}:
|  store i8 %sum{i}, ptr %field{i}
|  call void @look(ptr %slot)
|  br label %join{i}
|join{i}:
|  %v{i} = load i8, ptr %field{i}
|  %sum{next} = add i8 %sum{i}, %v{i}
|  br label %head{next}
head{n}:
  ret i8 %sum{n}
}
