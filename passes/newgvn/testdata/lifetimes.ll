; passes: newgvn
; options: remarks
; Only an object's own lifetime.start makes it uninitialized.
declare void @llvm.lifetime.start.p0(ptr)
declare void @fill(ptr)

define i32 @other(i1 %c) {
  %a = alloca i32
  %b = alloca i32
  call void @fill(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %either = select i1 %c, ptr %a, ptr %b
  %x = load i32, ptr %either
  %y = load i32, ptr %a
  %r = add i32 %x, %y
  ret i32 %r
}

define i32 @own() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  %r = load i32, ptr %a
  ret i32 %r
}
