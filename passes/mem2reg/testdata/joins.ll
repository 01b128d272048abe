; passes: mem2reg
; options: remarks, stats
; A phi is made where different values meet, and only if a load needs it.

define i32 @diamond(i1 %c, i32 %x) {
entry:
  %differs = alloca i32
  %same = alloca i32
  %unread = alloca i32
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %differs
  store i32 %x, ptr %same
  store i32 3, ptr %unread
  br label %join
right:
  store i32 2, ptr %differs
  store i32 %x, ptr %same
  store i32 4, ptr %unread
  br label %join
join:
  %a = load i32, ptr %differs
  %b = load i32, ptr %same
  %sum = add i32 %a, %b
  ret i32 %sum
}

define i32 @irreducible(i32 %n) {
entry:
  %slot = alloca i32
  store i32 0, ptr %slot
  switch i32 %n, label %first [ i32 1, label %second
                                i32 2, label %second ]
first:
  %a = load i32, ptr %slot
  %b = add i32 %a, 1
  store i32 %b, ptr %slot
  br label %second
second:
  %c = load i32, ptr %slot
  %done = icmp sgt i32 %c, %n
  br i1 %done, label %exit, label %first
never:
  store i32 9, ptr %slot
  br label %second
exit:
  ret i32 %c
}
