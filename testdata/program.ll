; passes: mem2reg
; options: stats
; A program with a main is run before and after, and must print and exit the same.
@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define i32 @main() {
entry:
  %n = alloca i32, align 4
  store i32 3, ptr %n, align 4
  br label %loop

loop:
  %old = load i32, ptr %n, align 4
  %printed = call i32 (ptr, ...) @printf(ptr @format, i32 %old)
  %new = mul i32 %old, 2
  store i32 %new, ptr %n, align 4
  %more = icmp slt i32 %new, 20
  br i1 %more, label %loop, label %done

done:
  %status = load i32, ptr %n, align 4
  ret i32 %status
}
