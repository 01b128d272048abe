; passes: newgvn
; The second load promises not to be poison, but only where it runs. The first
; may not take the place of undef on the other path.
define i32 @stays_a_phi(ptr %p, i1 %c) {
entry:
  %first = load i32, ptr %p
  br i1 %c, label %again, label %join
again:
  %second = load i32, ptr %p, !noundef !0
  br label %join
join:
  %r = phi i32 [ undef, %entry ], [ %second, %again ]
  ret i32 %r
}

!0 = !{}
