; passes: newgvn
; options: remarks
; A multiplication that one way has done is done on the other; an addition is not worth a phi.
declare void @use(i32, i32) nounwind willreturn

define i32 @partial(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %left, label %right
left:
  %product = mul i32 %a, %b
  %sum = add i32 %a, %b
  call void @use(i32 %product, i32 %sum)
  br label %join
right:
  br label %join
join:
  %product.again = mul i32 %a, %b
  %sum.again = add i32 %a, %b
  %r = xor i32 %product.again, %sum.again
  ret i32 %r
}
