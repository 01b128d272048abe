; passes: predictable-memopt
; A phi takes a slot's address to a block that the slot does not dominate. The next time round, the slot is new memory.
declare void @keep(ptr)

define i32 @in_a_loop(i1 %again) {
entry:
  br label %head
head:
  %previous = phi ptr [ null, %entry ], [ %slot, %body ]
  br label %body
body:
  %slot = alloca i32
  store i32 1, ptr %slot
  call void @keep(ptr %previous)
  %result = load i32, ptr %slot
  br i1 %again, label %head, label %exit
exit:
  ret i32 %result
}

define i32 @in_an_arm(i1 %skip) {
entry:
  br i1 %skip, label %join, label %arm
arm:
  %slot = alloca i32
  store i32 1, ptr %slot
  %value = load i32, ptr %slot
  br label %join
join:
  %address = phi ptr [ null, %entry ], [ %slot, %arm ]
  %result = phi i32 [ 0, %entry ], [ %value, %arm ]
  call void @keep(ptr %address)
  ret i32 %result
}
