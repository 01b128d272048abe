; passes: newgvn
; Offsets wrap around at the width of a pointer.
target datalayout = "p:32:32"

declare void @use(ptr)

; The rows are the same for i = -30000 and j = 0, though 30000 rows do not fit.
define i8 @load_stays(ptr %p, i32 %i, i32 %j) {
  %k = add i32 %i, 30000
  %a = getelementptr inbounds [1000000 x i8], ptr %p, i32 %k
  %b = getelementptr inbounds [1000000 x i8], ptr %p, i32 %j
  store i8 1, ptr %a
  store i8 2, ptr %b
  %r = load i8, ptr %a
  ret i8 %r
}

; In both, the first is poison and the second is not.
define ptr @inbounds_goes(ptr %p) {
  %a = getelementptr inbounds i32, ptr %p, i32 1073741825
  call void @use(ptr %a)
  %b = getelementptr inbounds i8, ptr %p, i32 4
  ret ptr %b
}

define ptr @nuw_goes(ptr %p) {
  %a = getelementptr nuw i32, ptr %p, i32 -1
  call void @use(ptr %a)
  %b = getelementptr nuw i8, ptr %p, i32 -4
  ret ptr %b
}
