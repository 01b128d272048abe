; passes: dse
; Nothing reads memory that has ended. A heap object ends with the function only if nobody else has its address.

@kept = global ptr null
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(ptr)
declare void @other()
declare void @llvm.lifetime.end.p0(ptr)

define void @slots(ptr byval(i32) %copy, ptr dead_on_return %temporary, ptr noalias %out) {
  %s = alloca i32
  %t = alloca i32
  call void @use(ptr %s)
  call void @use(ptr %t)
  store i32 1, ptr %s
  call void @llvm.lifetime.end.p0(ptr %s)
  store i32 2, ptr %t
  call void @other()
  store i32 3, ptr %t
  store i32 4, ptr %copy
  store i32 5, ptr %temporary
  store i32 6, ptr %out
  ret void
}

define void @escapes_later() {
  %s = alloca i32
  store i32 1, ptr %s
  call void @other()
  store i32 2, ptr %s
  call void @use(ptr %s)
  ret void
}

define void @freed(ptr %p, ptr %q) {
  %field = getelementptr i8, ptr %p, i64 8
  store i32 1, ptr %field
  store i32 2, ptr %q
  call void @free(ptr %p)
  ret void
}

define ptr @heap(i1 %c) {
  %lost = call ptr @malloc(i64 4)
  %stored = call ptr @malloc(i64 4)
  %returned = call ptr @malloc(i64 4)
  store ptr %stored, ptr @kept
  store i32 1, ptr %lost
  store i32 2, ptr %stored
  store i32 3, ptr %returned
  %result = select i1 %c, ptr %returned, ptr null
  ret ptr %result
}

define void @coroutine() presplitcoroutine {
  %promise = alloca i32
  call void @use(ptr %promise)
  store i32 1, ptr %promise
  ret void
}
