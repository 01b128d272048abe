; The sum of an array, as a C compiler first emits it: every variable lives on the stack.
define i32 @sum(ptr %values, i32 %count) {
entry:
  %total = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 0, ptr %total, align 4
  store i32 0, ptr %i, align 4
  br label %test

test:                                             ; preds = %body, %entry
  %index = load i32, ptr %i, align 4
  %more = icmp slt i32 %index, %count
  br i1 %more, label %body, label %done

body:                                             ; preds = %test
  %address = getelementptr inbounds i32, ptr %values, i32 %index
  %value = load i32, ptr %address, align 4
  %before = load i32, ptr %total, align 4
  %after = add nsw i32 %before, %value
  store i32 %after, ptr %total, align 4
  %next = add nsw i32 %index, 1
  store i32 %next, ptr %i, align 4
  br label %test

done:                                             ; preds = %test
  %result = load i32, ptr %total, align 4
  ret i32 %result
}
