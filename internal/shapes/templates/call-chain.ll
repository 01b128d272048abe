; Functions that each allocate a node and hand it to the next.
declare ptr @malloc(i64)
define ptr @main() {
  %list = call ptr @f0(ptr null)
  ret ptr null
}
|define internal ptr @f{i}(ptr %rest) {
|  %node = call ptr @malloc(i64 16)
|  store ptr %rest, ptr %node
|  %list = call ptr @f{next}(ptr %node)
|  ret ptr %list
|}
define internal ptr @f{n}(ptr %rest) {
  ret ptr %rest
}
