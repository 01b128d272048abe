; passes: dse
; options: remarks
; A call that cannot read the memory may still leave for code that can: by a throw, or by longjmp.

declare void @throws() memory(none)
declare void @jumps() nounwind memory(none)
declare void @returns() nounwind willreturn memory(none)
declare void @other()
declare i32 @setjmp(ptr)
declare i32 @personality(...)
declare ptr @malloc(i64)

define void @calls(ptr noalias %p) {
  store i32 1, ptr %p
  call void @throws()
  store i32 2, ptr %p
  call void @jumps()
  store i32 3, ptr %p
  call void @returns()
  store i32 4, ptr %p
  ret void
}

define void @result(ptr noalias dead_on_unwind %p) {
  store i32 1, ptr %p
  call void @other() willreturn
  store i32 2, ptr %p ; stays, since a longjmp is no unwinding
  call void @other()
  store i32 3, ptr %p
  ret void
}

define i32 @handler_reads() personality ptr @personality {
entry:
  %s = alloca i32
  store i32 1, ptr %s
  invoke void @throws() to label %next unwind label %pad
next:
  store i32 2, ptr %s
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  %v = load i32, ptr %s
  ret i32 %v
}

define void @not_caught(ptr %p) personality ptr @personality {
entry:
  store i32 1, ptr %p
  invoke void @throws() to label %next unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr @other
  br label %next
next:
  store i32 2, ptr %p
  ret void
}

define i32 @comes_back(ptr %buffer) {
entry:
  %p = call ptr @malloc(i64 4)
  %again = call i32 @setjmp(ptr %buffer)
  %first = icmp eq i32 %again, 0
  br i1 %first, label %work, label %failed
work:
  store i32 1, ptr %p
  call void @other()
  store i32 2, ptr %p
  ret i32 0
failed:
  %v = load i32, ptr %p
  ret i32 %v
}
