; passes: predictable-memopt
; options: remarks
; An escape blocks the loads that it can reach, also around a loop or a setjmp, and no others.
declare void @keep(ptr)
declare void @change(ptr captures(none))
declare i1 @use(i32)
declare i32 @setjmp(ptr) returns_twice

define void @branches(i1 %c) {
entry:
  %slot = alloca i32
  store i32 1, ptr %slot
  br i1 %c, label %leak, label %safe
leak:
  call void @keep(ptr %slot)
  store i32 2, ptr %slot
  call i1 @use(i32 0)
  %blocked = load i32, ptr %slot
  call i1 @use(i32 %blocked)
  ret void
safe:
  %free = load i32, ptr %slot
  call i1 @use(i32 %free)
  ret void
}

define void @loop() {
entry:
  %slot = alloca i32
  br label %head
head:
  store i32 1, ptr %slot
  call i1 @use(i32 0)
  %blocked = load i32, ptr %slot
  call void @keep(ptr %slot)
  %again = call i1 @use(i32 %blocked)
  br i1 %again, label %head, label %done
done:
  ret void
}

define i32 @lent() {
  %slot = alloca i32
  call void @change(ptr %slot)
  %blocked = load i32, ptr %slot
  store i32 3, ptr %slot
  call i1 @use(i32 %blocked)
  %free = load i32, ptr %slot
  ret i32 %free
}

define void @jumps(ptr %buffer) {
  %slot = alloca i32
  store i32 1, ptr %slot
  call i32 @setjmp(ptr %buffer)
  %blocked = load i32, ptr %slot
  call i1 @use(i32 %blocked)
  call void @keep(ptr %slot)
  ret void
}
