; passes: simplifycfg
; Code after a stop goes, and code before an unreachable goes unless it may itself stop the program.
declare void @abort() noreturn
declare void @effect()
declare void @llvm.assume(i1)

define i32 @after_noreturn(i1 %c) {
entry:
  br i1 %c, label %fail, label %done
fail:
  call void @abort()
  call void @effect()
  br label %done
done:
  %r = phi i32 [ 1, %fail ], [ 2, %entry ]
  ret i32 %r
}

define void @before_unreachable(i32 %x, ptr %p) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %never, label %next
never:
  store i32 1, ptr %p
  call void @llvm.assume(i1 false)
  ret void
next:
  call void @effect()
  store volatile i32 2, ptr null
  store i32 3, ptr null
  ret void
}

define void @null_is_valid() null_pointer_is_valid {
  store i32 3, ptr null
  ret void
}

define void @tail_call_keeps_its_return() {
  musttail call void @abort()
  ret void
}
