; passes: sroa
; options: remarks, stats
; Fields become values, whether they are accessed one by one or as an aggregate.
define i32 @swap(i32 %a, i32 %b, i1 %c) {
entry:
  %pair = alloca { i32, i32 }
  %second = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  store i32 %a, ptr %pair
  store i32 %b, ptr %second
  br i1 %c, label %change, label %done
change:
  store i32 %a, ptr %second
  br label %done
done:
  %result = load i32, ptr %second
  ret i32 %result
}

define { i8, [2 x ptr] } @aggregate({ i8, [2 x ptr] } %whole, ptr %p) {
  %slot = alloca { i8, [2 x ptr] }
  store { i8, [2 x ptr] } %whole, ptr %slot
  %last = getelementptr i8, ptr %slot, i64 16
  store ptr %p, ptr %last
  %result = load { i8, [2 x ptr] }, ptr %slot
  ret { i8, [2 x ptr] } %result
}

; The inner slot can be split only once the outer has been promoted.
define i32 @held(i32 %x) {
  %inner = alloca [2 x i32]
  %outer = alloca { i32, ptr }
  %field = getelementptr { i32, ptr }, ptr %outer, i32 0, i32 1
  store ptr %inner, ptr %field
  %address = load ptr, ptr %field
  %element = getelementptr i32, ptr %address, i64 1
  store i32 %x, ptr %element
  %result = load i32, ptr %element
  ret i32 %result
}
