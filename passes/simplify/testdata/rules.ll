; passes: instsimplify
; options: remarks
; Each argument of the first call simplifies, and none of the second.
@text = constant [3 x i8] c"abc"

declare void @use(...)
declare i32 @llvm.umax.i32(i32, i32)

define void @rules(i32 %x, i32 %y, i8 %byte, i1 %c, double %d, ptr %p) {
  %sum = add i32 %x, %y
  %x.again = sub i32 %sum, %y
  %wide = zext i8 %byte to i32
  %masked = and i32 %wide, 255
  %fits = icmp ult i32 %wide, 256
  %flag = zext i1 %c to i32
  %c.again = icmp ne i32 %flag, 0
  %pair = insertvalue { i32, i32 } poison, i32 %y, 1
  %y.again = extractvalue { i32, i32 } %pair, 1
  %larger = call i32 @llvm.umax.i32(i32 %x, i32 0)
  %b = load i8, ptr getelementptr (i8, ptr @text, i64 1)
  %d.again = fadd double %d, -0.0
  call void (...) @use(i32 %x.again, i32 %masked, i1 %fits, i1 %c.again, i32 %y.again, i32 %larger, i8 %b, double %d.again)

  %unsigned = fadd double %d, 0.0
  %not.nan = fcmp oeq double %d, %d
  %maybe.poison = select i1 %c, i32 %x, i32 undef
  %frozen = freeze i32 %x
  call void (...) @use(double %unsigned, i1 %not.nan, i32 %maybe.poison, i32 %frozen)
  ret void
}
