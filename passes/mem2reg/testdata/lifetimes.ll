; passes: mem2reg
; A lifetime that starts inside a loop carries no value around it.

declare void @use(i32)
declare i1 @more()
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

define void @fresh_each_time(i32 %x) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(ptr %slot)
  %c = call i1 @more()
  br i1 %c, label %write, label %read
write:
  store i32 %x, ptr %slot
  br label %read
read:
  %v = load i32, ptr %slot
  call void @use(i32 %v)
  call void @llvm.lifetime.end.p0(ptr %slot)
  br label %loop
}
