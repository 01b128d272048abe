; One switch whose cases meet in one block, and a second switch on what they chose.
declare void @effect(i32)
define i32 @f(i32 %x) {
entry:
  %s = alloca i32
  store i32 0, ptr %s
  switch i32 %x, label %join [
|    i32 {i}, label %case{i}
  ]
|case{i}:
|  store i32 {far}, ptr %s
|  br label %join
join:
  %v = load i32, ptr %s
  switch i32 %v, label %done [
|    i32 {i}, label %then{i}
  ]
|then{i}:
|  call void @effect(i32 {i})
|  br label %done
done:
  ret i32 %x
}
