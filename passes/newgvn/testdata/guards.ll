; passes: newgvn
; options: remarks
; Branches, switches and assumes give equalities, and settle later comparisons.
declare void @llvm.assume(i1)

define i32 @branch(i32 %x, i32 %y) {
entry:
  %three = icmp eq i32 %x, 3
  %small = icmp ult i32 %y, 10
  %both = and i1 %three, %small
  br i1 %both, label %yes, label %no
yes:
  %smaller = icmp ult i32 %y, 20
  %twice = mul i32 %x, 2
  %r = select i1 %smaller, i32 %twice, i32 %y
  ret i32 %r
no:
  ret i32 %x
}

define i32 @cases(i32 %x) {
entry:
  switch i32 %x, label %shared [
    i32 1, label %one
    i32 2, label %shared
  ]
one:
  ret i32 %x
shared:
  ret i32 %x
}

define i32 @assumed(i32 %x, i32 %y) {
  %same = icmp eq i32 %x, %y
  call void @llvm.assume(i1 %same)
  %zero = sub i32 %x, %y
  ret i32 %zero
}
