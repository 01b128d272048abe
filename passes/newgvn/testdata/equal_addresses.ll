; passes: newgvn
; options: remarks
; Pointers that compare equal do not stand for each other: the store must stay through %q.
define i32 @restricted(ptr noalias %p, ptr %end) {
entry:
  %q = getelementptr i8, ptr %p, i64 0
  store i32 1, ptr %p
  %same = icmp eq ptr %q, %end
  br i1 %same, label %yes, label %no
yes:
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
no:
  ret i32 0
}

define ptr @round_trip(ptr %p) {
  %n = ptrtoint ptr %p to i64
  %q = inttoptr i64 %n to ptr
  ret ptr %q
}
