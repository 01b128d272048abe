; passes: print<memoryssa>
; Each use names the nearest write that it may see, past joins and around loops.

declare void @use(ptr)
declare i32 @peek(ptr) memory(argmem: read)
declare i32 @setjmp(ptr) memory(none)

define i32 @joins(ptr noalias %p, ptr %q, i1 %c) {
  store i32 0, ptr %p
  br i1 %c, label %1, label %"a b"
1:
  store i32 0, ptr %q
  br label %"a b"
"a b":
  %past = load i32, ptr %p
  %stopped = load i32, ptr %q
  %call = call i32 @peek(ptr %p)
  ret i32 %past
dead:
  store i32 1, ptr %p
  br label %"a b"
}

define void @last_iteration_wrote(ptr %p, ptr %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %pair = getelementptr inbounds [2 x i32], ptr %p, i64 %i
  %first = load i32, ptr %pair
  %second.address = getelementptr inbounds i32, ptr %pair, i64 1
  %second = load i32, ptr %second.address
  %ahead = getelementptr inbounds i32, ptr %pair, i64 2
  store i32 %first, ptr %ahead
  %again = load i32, ptr %pair
  %next = add i64 %i, 1
  br label %loop
}

define void @escapes(ptr %p) {
  %s = alloca i32
  store i32 0, ptr %s
  call void @use(ptr %p)
  fence seq_cst
  %before = load i32, ptr %s
  call void @use(ptr %s)
  call void @use(ptr %p)
  %after = load i32, ptr %s
  ret void
}

define void @comes_back() {
  %s = alloca i32
  store i32 0, ptr %s
  %again = call i32 @setjmp(ptr null)
  %v = load i32, ptr %s
  ret void
}
