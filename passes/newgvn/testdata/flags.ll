; passes: newgvn
; options: remarks
; A leader keeps only the flags that its class shares, and nothing is simplified by them first.
declare void @use(...)

define i8 @shifts(i8 %x) {
  %exact = shl nuw i8 %x, 1
  %lossy = shl i8 %x, 1
  call void (...) @use(i8 %exact)
  %back = lshr i8 %lossy, 1
  ret i8 %back
}

define void @others(ptr %p, i64 %i, float %a) {
  %in = getelementptr inbounds i8, ptr %p, i64 8
  %any = getelementptr i8, ptr %p, i64 8
  %fast = fmul nnan ninf float %a, %a
  %slow = fmul ninf float %a, %a
  call void (...) @use(ptr %in, ptr %any, float %fast, float %slow)
  ret void
}

define i32 @on_both_ways(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = add nsw i32 %x, 1
  call void (...) @use(i32 %l)
  br label %join
right:
  %r = add nuw i32 %x, 1
  call void (...) @use(i32 %r)
  br label %join
join:
  %again = add i32 %x, 1
  ret i32 %again
}
