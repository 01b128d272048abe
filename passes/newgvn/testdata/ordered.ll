; passes: newgvn
; options: remarks
; Volatile and atomic accesses are not merged, and nothing shared is carried past a fence.
declare void @use(...)

define void @ordered(ptr %p, ptr %flag) {
  %a = load volatile i32, ptr %p
  %b = load volatile i32, ptr %p
  store volatile i32 %b, ptr %p
  %c = load i32, ptr %p
  %d = load atomic i32, ptr %flag acquire, align 4
  %e = load i32, ptr %p
  fence acquire
  %f = load i32, ptr %p
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f)
  ret void
}
