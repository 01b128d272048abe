; passes: simplifycfg
; options: remarks, stats
; Branches whose way is known go, with the blocks and phi entries that only they kept.
declare void @effect(i32)

define i32 @constant() {
entry:
  br i1 false, label %cycle, label %join
cycle:
  %n = phi i32 [ 0, %entry ], [ %next, %cycle ]
  %next = add i32 %n, 1
  %more = icmp ult i32 %next, 9
  br i1 %more, label %cycle, label %join
join:
  %r = phi i32 [ 7, %entry ], [ %next, %cycle ]
  ret i32 %r
}

define void @asked_twice(i1 %c) {
entry:
  br i1 %c, label %again, label %done
again:
  call void @effect(i32 1)
  br i1 %c, label %yes, label %no
yes:
  call void @effect(i32 2)
  br label %done
no:
  call void @effect(i32 3)
  br label %done
done:
  ret void
}

define void @negated(i1 %c) {
entry:
  %not = xor i1 %c, true
  br i1 %not, label %rare, label %done, !prof !0
rare:
  call void @effect(i32 1)
  br label %done
done:
  ret void
}

; One of the two empty arms must stay, to tell the phi's values apart.
define i32 @two_empty_arms(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %one
                                i32 2, label %two ]
one:
  br label %join
two:
  br label %join
other:
  call void @effect(i32 1)
  br label %join
join:
  %r = phi i32 [ 10, %one ], [ 20, %two ], [ 30, %other ]
  ret i32 %r
}

!0 = !{!"branch_weights", i32 1, i32 99}
