; passes: simplifycfg
; An address that ends up inside its object may still be poison, so its load stays behind the branch.

define i32 @out_and_back(ptr align 4 dereferenceable(8) %p, i1 %c) {
entry:
  %out = getelementptr inbounds i8, ptr %p, i64 100
  %back = getelementptr inbounds i8, ptr %out, i64 -100
  br i1 %c, label %then, label %join
then:
  %v = load i32, ptr %back, align 4
  br label %join
join:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

define i32 @wraps_to_zero(ptr align 4 dereferenceable(8) %p, i1 %c) {
entry:
  %q = getelementptr inbounds i32, ptr %p, i64 4611686018427387904
  br i1 %c, label %then, label %join
then:
  %v = load i32, ptr %q, align 4
  br label %join
join:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

define i32 @stays_inside(ptr align 4 dereferenceable(8) %p, i1 %c) {
entry:
  %q = getelementptr inbounds i32, ptr %p, i64 1
  br i1 %c, label %then, label %join
then:
  %v = load i32, ptr %q, align 4
  br label %join
join:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}
