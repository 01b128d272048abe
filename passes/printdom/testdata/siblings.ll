; passes: print<domtree>
; Siblings come in depth-first order, unreachable blocks are left out, and
; optnone does not stop a pass that only prints.
define void @"two words"(i1 %c, i32 %n) noinline optnone {
  br i1 %c, label %loop, label %other

other:
  br label %exit

loop:
  switch i32 %n, label %exit [
    i32 1, label %1
  ]

1:
  br label %loop

never:
  br label %exit

exit:
  ret void
}
