; passes: newgvn
; A noalias argument may change while a coroutine is suspended, and while a fence
; or an acquiring load waits for another thread. Every load stays.
declare i8 @llvm.coro.suspend(token, i1)

define i32 @coroutine(ptr noalias %p, ptr noalias readonly %q) presplitcoroutine {
  %before = load i32, ptr %q
  store i32 %before, ptr %p
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  %a = load i32, ptr %p
  %b = load i32, ptr %q
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @waiting(ptr noalias %p, ptr %flag) {
  %a = load i32, ptr %p
  fence acquire
  %b = load i32, ptr %p
  %set = load atomic i32, ptr %flag acquire, align 4
  %c = load i32, ptr %p
  %ab = sub i32 %a, %b
  %r = sub i32 %ab, %c
  ret i32 %r
}
