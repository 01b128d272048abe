; One block of loads and stores, scattered over a slot and a parameter.
define i32 @f(ptr %p, i32 %sum0) {
  %array = alloca [{n} x i32]
|  %from{i} = getelementptr inbounds i32, ptr %p, i64 {far}
|  %v{i} = load i32, ptr %from{i}
|  %slot{i} = getelementptr inbounds [{n} x i32], ptr %array, i64 0, i64 {i}
|  store i32 %v{i}, ptr %slot{i}
|  %other{i} = getelementptr inbounds [{n} x i32], ptr %array, i64 0, i64 {far}
|  %w{i} = load i32, ptr %other{i}
|  %sum{next} = add i32 %sum{i}, %w{i}
|  %to{i} = getelementptr inbounds i32, ptr %p, i64 {i}
|  store i32 %sum{next}, ptr %to{i}
  ret i32 %sum{n}
}
