; passes: adce
; options: remarks
; A branch goes unless it decides a side effect, a live phi, or whether a loop is entered.
declare void @effect()

define void @nested(i32 %x, i1 %c) {
entry:
  br i1 %c, label %outer, label %done
outer:
  switch i32 %x, label %join [ i32 1, label %one
                               i32 2, label %two ]
one:
  %small = icmp ult i32 %x, 5
  br i1 %small, label %two, label %join
two:
  br label %join
join:
  %dead = phi i32 [ 0, %outer ], [ 1, %one ], [ 2, %two ]
  call void @effect()
  br label %done
done:
  ret void
}

define i32 @decides_a_phi(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %r = phi i32 [ 1, %then ], [ 2, %entry ]
  ret i32 %r
}

define void @may_hang(i1 %c, i1 %d) {
entry:
  br i1 %c, label %choose, label %done
choose:
  br i1 %d, label %ping, label %pong
ping:
  br label %pong
pong:
  br label %ping
done:
  ret void
}
