; passes: mem2reg
; A load that the only store may not reach gives undef. That may become the stored value only if it is never poison.

define i32 @may_be_poison(i1 %c, i32 %x) {
entry:
  %slot = alloca i32
  br i1 %c, label %write, label %join
write:
  store i32 %x, ptr %slot
  br label %join
join:
  %v = load i32, ptr %slot
  ret i32 %v
}

define i32 @never_poison(i1 %c, i32 noundef %x) {
entry:
  %slot = alloca i32
  br i1 %c, label %write, label %join
write:
  store i32 %x, ptr %slot
  br label %join
join:
  %v = load i32, ptr %slot
  ret i32 %v
}

define i32 @load_comes_first() {
  %slot = alloca i32
  %v = load i32, ptr %slot
  store i32 poison, ptr %slot
  ret i32 %v
}
