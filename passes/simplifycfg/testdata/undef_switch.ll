; passes: simplifycfg
; Tests of a value with undef bits may be defined where a switch on it is not, so it is frozen. Poison needs no freeze.
declare void @hit(i32)

define void @partly_undef(ptr %p) {
entry:
  %bits = load i32, ptr %p
  %x = or i32 %bits, 1
  %is2 = icmp eq i32 %x, 2
  br i1 %is2, label %two, label %second
second:
  %is4 = icmp eq i32 %x, 4
  br i1 %is4, label %four, label %third
third:
  %is6 = icmp eq i32 %x, 6
  br i1 %is6, label %two, label %done
two:
  call void @hit(i32 2)
  br label %done
four:
  call void @hit(i32 4)
  br label %done
done:
  ret void
}

define void @at_worst_poison(i32 noundef %n) {
entry:
  %x = add nsw i32 %n, 1
  %is2 = icmp eq i32 %x, 2
  br i1 %is2, label %two, label %second
second:
  %is4 = icmp eq i32 %x, 4
  br i1 %is4, label %four, label %done
two:
  call void @hit(i32 2)
  br label %done
four:
  call void @hit(i32 4)
  br label %done
done:
  ret void
}
