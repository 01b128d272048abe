; passes: sroa
; options: remarks
; A load goes before the choice of its address only if it cannot trap there, and sees the same memory.
define i32 @selected(i1 %c, i32 %a, ptr align 4 dereferenceable(8) %other) {
  %slot = alloca [2 x i32]
  %second = getelementptr i32, ptr %slot, i64 1
  store i32 %a, ptr %second
  %chosen = select i1 %c, ptr %slot, ptr %other
  %field = getelementptr i32, ptr %chosen, i64 1
  %result = load i32, ptr %field
  ret i32 %result
}

define i32 @may_trap(i1 %c, ptr %other) {
  %slot = alloca i32
  store i32 1, ptr %slot
  %chosen = select i1 %c, ptr %slot, ptr %other
  %result = load i32, ptr %chosen
  ret i32 %result
}

define i32 @joined(i1 %c, ptr %other) {
entry:
  %slot = alloca i32
  store i32 1, ptr %slot
  br i1 %c, label %else, label %join
else:
  br label %join
join:
  %chosen = phi ptr [ %slot, %entry ], [ %other, %else ]
  %result = load i32, ptr %chosen
  ret i32 %result
}

define i32 @written_between(i1 %c, ptr %other) {
entry:
  %slot = alloca i32
  br i1 %c, label %else, label %join
else:
  br label %join
join:
  %chosen = phi ptr [ %slot, %entry ], [ %other, %else ]
  store i32 2, ptr %slot
  %result = load i32, ptr %chosen
  ret i32 %result
}
