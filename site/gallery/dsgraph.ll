; A list whose cells each own a number. The
; heuristics disagree on what deserves a pool.
declare ptr @malloc(i64)

define i32 @main(i32 %count) {
entry:
  %list = call ptr @malloc(i64 8)
  store ptr null, ptr %list
  br label %push
push:
  %i = phi i32 [ 0, %entry ], [ %next, %push ]
  %number = call ptr @malloc(i64 4)
  store i32 %i, ptr %number
  %cell = call ptr @malloc(i64 16)
  %head = load ptr, ptr %list
  store ptr %number, ptr %cell
  %link = getelementptr i8, ptr %cell, i64 8
  store ptr %head, ptr %link
  store ptr %cell, ptr %list
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %push, label %done
done:
  ret i32 0
}
