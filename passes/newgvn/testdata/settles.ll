; passes: newgvn
; options: remarks
; A phi whose class depends on its own members, so that optimism keeps flipping it, still settles.
define i32 @flip(i32 %n) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 0, %entry ], [ %y, %loop ]
  %z = phi i32 [ 1, %entry ], [ %x, %loop ]
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %t = xor i32 %x, %z
  %y = xor i32 %t, %x
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %y
}

define i32 @main() {
  %odd = call i32 @flip(i32 3)
  %even = call i32 @flip(i32 4)
  %r = sub i32 %odd, %even
  ret i32 %r
}
