; passes: simplifycfg
; A deoptimization keeps its return, and the heart of a loop that is gone keeps its own block.

declare void @barrier() convergent
declare i32 @llvm.experimental.deoptimize.i32(...)
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()

define i32 @deoptimizes() {
  %r = call i32 (...) @llvm.experimental.deoptimize.i32() noreturn [ "deopt"() ]
  ret i32 %r
}

define void @runs_once() convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @barrier() [ "convergencectrl"(token %heart) ]
  br i1 false, label %loop, label %done
done:
  ret void
}
