; Functions that each call the next and one far away, with a node of their own.
declare ptr @malloc(i64)
define void @main() {
  call void @f0(ptr null)
  ret void
}
|define internal void @f{i}(ptr %rest) {
|  %node = call ptr @malloc(i64 16)
|  store ptr %rest, ptr %node
|  call void @f{next}(ptr %node)
|  call void @f{far}(ptr %rest)
|  ret void
|}
define internal void @f{n}(ptr %rest) {
  call void @f0(ptr %rest)
  ret void
}
