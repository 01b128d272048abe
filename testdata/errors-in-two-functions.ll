; passes: mem2reg
; options: refused
; An error in one function does not hide an error in the next.
define i32 @first(i1 %c) {
entry:
  br i1 %c, label %then, label %join

then:
  %x = add i32 1, 2
  br label %join

join:
  ret i32 %x
}

define i32 @second(i1 %c) {
entry:
  br i1 %c, label %then, label %join

then:
  br label %join

join:
  %x = phi i32 [ 1, %then ]
  ret i32 %x
}
