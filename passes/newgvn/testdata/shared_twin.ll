; passes: newgvn
; One instruction serves two edges, though it loses its flags when it serves the first.
declare void @use(ptr, ptr)

define ptr @two_cases(ptr %p, ptr %q, i32 %n) {
entry:
  %in.p = getelementptr inbounds [4 x i8], ptr %p, i64 1, i64 -2
  %in.q = getelementptr inbounds [4 x i8], ptr %q, i64 1, i64 -2
  call void @use(ptr %in.p, ptr %in.q)
  switch i32 %n, label %other [
    i32 1, label %join
    i32 2, label %join
  ]
other:
  br label %join
join:
  %base = phi ptr [ %p, %entry ], [ %p, %entry ], [ %q, %other ]
  %r = getelementptr inbounds [4 x i8], ptr %base, i64 1, i64 -2
  ret ptr %r
}
