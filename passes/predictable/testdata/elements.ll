; passes: predictable-memopt
; options: remarks, stats
; A whole value is reused, paths are joined by phis, and only what is missing is loaded.
define { i32, i32 } @whole({ i32, i32 } %pair) {
  %slot = alloca { i32, i32 }
  store { i32, i32 } %pair, ptr %slot
  %result = load { i32, i32 }, ptr %slot
  ret { i32, i32 } %result
}

define i32 @paths(i1 %c, { i32, i32 } %pair, i32 %x) {
entry:
  %slot = alloca { i32, i32 }
  %second = getelementptr i32, ptr %slot, i64 1
  store { i32, i32 } %pair, ptr %slot
  br i1 %c, label %change, label %join
change:
  store i32 %x, ptr %second
  br label %join
join:
  %result = load i32, ptr %second
  ret i32 %result
}

define { i32, i32 } @missing(i32 %x) {
  %slot = alloca { i32, i32 }
  %second = getelementptr i32, ptr %slot, i64 1
  store i32 %x, ptr %slot
  store volatile i32 2, ptr %second
  %result = load { i32, i32 }, ptr %slot
  ret { i32, i32 } %result
}
