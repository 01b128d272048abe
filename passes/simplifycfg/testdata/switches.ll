; passes: simplifycfg
; Switches lose the cases that add nothing, keep their weights, and absorb chains of tests.
declare void @effect(i32)

define void @trimmed(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 1, label %done
                               i32 2, label %never
                               i32 3, label %three
                               i32 4, label %four ], !prof !0
never:
  unreachable
three:
  call void @effect(i32 3)
  br label %done
four:
  call void @effect(i32 4)
  br label %done
done:
  ret void
}

define void @one_case(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 1, label %one ], !prof !1
one:
  call void @effect(i32 1)
  br label %done
done:
  ret void
}

define void @two_values(i1 %c) {
entry:
  %x = select i1 %c, i32 2, i32 9
  switch i32 %x, label %done [ i32 1, label %one
                               i32 2, label %two ]
one:
  call void @effect(i32 1)
  br label %done
two:
  call void @effect(i32 2)
  br label %done
done:
  ret void
}

; The second test of 1 can never hold.
define i32 @chain(i32 %x) {
entry:
  %is1 = icmp eq i32 %x, 1
  br i1 %is1, label %join, label %try2
try2:
  %not2 = icmp ne i32 %x, 2
  br i1 %not2, label %rest, label %join
rest:
  switch i32 %x, label %other [ i32 1, label %again
                                i32 3, label %join ]
again:
  call void @effect(i32 1)
  br label %join
other:
  call void @effect(i32 2)
  br label %join
join:
  %r = phi i32 [ 5, %entry ], [ 5, %try2 ], [ 5, %rest ], [ 6, %again ], [ 7, %other ]
  ret i32 %r
}

; Clang leaves a scope through a switch on where to go next.
define void @threaded(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @effect(i32 1)
  br label %cleanup
right:
  call void @effect(i32 2)
  br label %cleanup
cleanup:
  %next = phi i32 [ 0, %left ], [ 2, %right ]
  switch i32 %next, label %done [ i32 0, label %more
                                  i32 1, label %less ]
more:
  call void @effect(i32 3)
  br label %done
less:
  call void @effect(i32 4)
  br label %done
done:
  ret void
}

!0 = !{!"branch_weights", i32 10, i32 1, i32 0, i32 3, i32 4}
!1 = !{!"branch_weights", i32 10, i32 1}
