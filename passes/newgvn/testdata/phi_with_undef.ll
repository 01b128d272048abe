; passes: newgvn
; options: remarks
; phi(x, undef) is x only where x is not poison, and dominates.
declare noundef i32 @get()

define i32 @may_be_poison(i1 %c, i32 %x) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %r = phi i32 [ %x, %side ], [ undef, %entry ]
  ret i32 %r
}

define i32 @does_not_dominate(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  %x = call i32 @get()
  br label %join
join:
  %r = phi i32 [ %x, %side ], [ undef, %entry ]
  ret i32 %r
}

define i32 @defined(i1 %c, i32 noundef %x) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %r = phi i32 [ %x, %side ], [ undef, %entry ]
  ret i32 %r
}
