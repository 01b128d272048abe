; passes: newgvn
; options: remarks
; Pure and read-only calls are merged. One that writes is kept whatever it returns, as are those with
; bundles, convergent calls, and calls in strictfp code and in coroutines.
declare void @use(...)
declare i32 @length(ptr captures(none)) memory(argmem: read)
declare ptr @touch(ptr returned)
declare i32 @lane() convergent memory(none)
declare i32 @self() memory(none)

define void @reads(ptr noalias %s, ptr %other) {
  %a = call i32 @length(ptr %s)
  store i8 0, ptr %other
  %b = call i32 @length(ptr %s)
  store i8 0, ptr %s
  %c = call i32 @length(ptr %s)
  call void (...) @use(i32 %a, i32 %b, i32 %c)
  ret void
}

define void @kept(ptr %p) {
  %a = call ptr @touch(ptr %p)
  %b = call ptr @touch(ptr %p)
  %c = call i32 @self() memory(none) [ "tag"(i32 1) ]
  %d = call i32 @self() memory(none) [ "tag"(i32 2) ]
  %e = call i32 @lane()
  %f = call i32 @lane()
  call void (...) @use(ptr %a, ptr %b, i32 %c, i32 %d, i32 %e, i32 %f)
  ret void
}

define void @strict() strictfp {
  %a = call i32 @self() strictfp
  %b = call i32 @self() strictfp
  call void (...) @use(i32 %a, i32 %b) strictfp
  ret void
}

define void @coroutine() presplitcoroutine {
  %a = call i32 @self()
  call void (...) @use(i32 %a)
  %b = call i32 @self()
  call void (...) @use(i32 %b)
  ret void
}
