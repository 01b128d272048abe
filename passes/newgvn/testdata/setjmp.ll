; passes: newgvn
; options: remarks
; Memory that escapes only after setjmp may have changed when setjmp returns again.
@place = global [64 x i64] zeroinitializer

declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn
declare ptr @malloc(i64)

define void @change(ptr %p) noinline {
  store i32 20, ptr %p
  call void @longjmp(ptr @place, i32 1)
  unreachable
}

define i32 @main() {
entry:
  %p = call ptr @malloc(i64 4)
  store i32 10, ptr %p
  %again = call i32 @_setjmp(ptr @place)
  %first = icmp eq i32 %again, 0
  br i1 %first, label %try, label %caught
try:
  call void @change(ptr %p)
  unreachable
caught:
  %r = load i32, ptr %p
  ret i32 %r
}
