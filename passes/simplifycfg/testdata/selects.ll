; passes: simplifycfg
; options: remarks
; Cheap arms run in any case; those that may trap, write or take long do not.
define i32 @diamond(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else, !prof !0
then:
  %a = add nsw i32 %x, 1
  br label %join
else:
  %b = shl i32 %x, 2
  br label %join
join:
  %r = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %r
}

define i32 @returns(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else
then:
  ret i32 %x
else:
  ret i32 0
}

define i32 @promises_go(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %a = call noundef i32 @llvm.ctlz.i32(i32 noundef %x, i1 true), !range !2
  br label %join
join:
  %r = phi i32 [ %a, %then ], [ 32, %entry ]
  ret i32 %r
}

define i32 @may_trap(i32 %x, i32 %y) {
entry:
  %c = icmp ne i32 %y, 0
  br i1 %c, label %then, label %join
then:
  %a = udiv i32 %x, %y
  br label %join
join:
  %r = phi i32 [ %a, %then ], [ 0, %entry ]
  ret i32 %r
}

define i32 @too_long(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %a = mul i32 %x, %x
  %b = mul i32 %a, %a
  %d = mul i32 %b, %b
  %e = mul i32 %d, %d
  %f = mul i32 %e, %e
  br label %join
join:
  %r = phi i32 [ %f, %then ], [ 0, %entry ]
  ret i32 %r
}

; The second test may be poison when the first fails, so they are joined by a select.
define void @both(i32 %x, i32 %y, ptr %p) {
entry:
  %first = icmp slt i32 %x, 100
  br i1 %first, label %second, label %done, !prof !0
second:
  %sum = add nsw i32 %x, 1
  %c = icmp eq i32 %sum, %y
  br i1 %c, label %done, label %body, !prof !1
body:
  store i32 1, ptr %p
  br label %done
done:
  ret void
}

declare i32 @llvm.ctlz.i32(i32, i1)
!0 = !{!"branch_weights", i32 3, i32 1}
!1 = !{!"branch_weights", i32 1, i32 4}
!2 = !{i32 0, i32 8}

; Only the first load is sure to be inside the object and aligned.
define i32 @loads(i1 %c, ptr align 4 dereferenceable(8) %p) {
entry:
  br i1 %c, label %inside, label %second
inside:
  %last = getelementptr i8, ptr %p, i64 4
  %a = load i32, ptr %last, align 4, !noundef !{}
  br label %second
second:
  %x = phi i32 [ %a, %inside ], [ 1, %entry ]
  %odd = trunc i32 %x to i1
  br i1 %odd, label %outside, label %third
outside:
  %past = getelementptr i8, ptr %p, i64 8
  %b = load i32, ptr %past, align 4
  br label %third
third:
  %y = phi i32 [ %b, %outside ], [ 1, %second ]
  %even = trunc i32 %y to i1
  br i1 %even, label %unaligned, label %done
unaligned:
  %d = load i32, ptr %p, align 8
  br label %done
done:
  %z = phi i32 [ %d, %unaligned ], [ 1, %third ]
  ret i32 %z
}
