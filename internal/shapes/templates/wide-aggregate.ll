; A struct of many fields, built field by field, stored, copied and taken apart.
%wide = type {
|  i32,
  i8 }
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define i32 @f(%wide %a0, i32 %sum0) {
  %first = alloca %wide
  %second = alloca %wide
|  %a{next} = insertvalue %wide %a{i}, i32 {i}, {i}
  store %wide %a{n}, ptr %first
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 {n}, i1 false)
|  %field{i} = getelementptr inbounds %wide, ptr %second, i32 0, i32 {i}
|  %v{i} = load i32, ptr %field{i}
|  %w{i} = extractvalue %wide %a{n}, {far}
|  %both{i} = add i32 %v{i}, %w{i}
|  %sum{next} = add i32 %sum{i}, %both{i}
  ret i32 %sum{n}
}
