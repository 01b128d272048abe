; passes: simplifycfg
; A block whose address is taken stays while it can be reached, under its new number.
@table = constant [2 x ptr] [ptr blockaddress(@jump, %4), ptr blockaddress(@jump, %5)]

define i32 @jump(i64 %0) {
  br label %2
2:
  %slot = getelementptr ptr, ptr @table, i64 %0
  %to = load ptr, ptr %slot
  br label %3
3:
  indirectbr ptr %to, [label %4, label %5]
4:
  br label %6
5:
  br label %6
6:
  %r = phi i32 [ 40, %4 ], [ 50, %5 ]
  ret i32 %r
}

define i32 @main() {
  %r = call i32 @jump(i64 1)
  ret i32 %r
}
