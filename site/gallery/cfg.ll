; Step through the passes with [ and ], and
; select a line to see what became of it.
define i32 @gains(ptr %values, ptr noalias %out) {
entry:
  %total = alloca i32
  store i32 0, ptr %total
  store i32 -1, ptr %out
  br label %loop

loop:
  %at = phi ptr [ %values, %entry ], [ %next, %on ]
  %value = load i32, ptr %at
  %gain = icmp sgt i32 %value, 0
  br i1 %gain, label %add, label %on

add:
  %again = load i32, ptr %at
  %before = load i32, ptr %total
  %after = add i32 %before, %again
  store i32 %after, ptr %total
  br label %on

on:
  %next = getelementptr i32, ptr %at, i64 1
  %last = icmp eq i32 %value, 0
  br i1 %last, label %done, label %loop

done:
  %result = load i32, ptr %total
  store i32 %result, ptr %out
  ret i32 %result
}
