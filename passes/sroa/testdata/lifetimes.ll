; passes: sroa
; Each piece keeps the slot's lifetime, so no value is carried around the loop.
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare i1 @use(i32)

define void @loop(i1 %c) {
entry:
  %slot = alloca [2 x i32]
  %second = getelementptr i32, ptr %slot, i64 1
  br label %head
head:
  call void @llvm.lifetime.start.p0(i64 8, ptr %slot)
  store volatile i32 0, ptr %slot
  br i1 %c, label %write, label %read
write:
  store i32 5, ptr %second
  br label %read
read:
  %value = load i32, ptr %second
  %again = call i1 @use(i32 %value)
  call void @llvm.lifetime.end.p0(i64 8, ptr %slot)
  br i1 %again, label %head, label %done
done:
  ret void
}
