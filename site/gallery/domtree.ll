; A store in %small needs a phi in each block
; of its frontier, and of that block's frontier.
define i32 @size(i32 %x) {
entry:
  %slot = alloca i32
  store i32 0, ptr %slot
  %some = icmp ne i32 %x, 0
  br i1 %some, label %test, label %done
test:
  %few = icmp ult i32 %x, 10
  br i1 %few, label %small, label %large
small:
  store i32 1, ptr %slot
  br label %join
large:
  store i32 2, ptr %slot
  br label %join
join:
  br label %done
done:
  %size = load i32, ptr %slot
  ret i32 %size
}
