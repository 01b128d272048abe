; passes: newgvn
; options: remarks
; Commuted and swapped forms, other spellings of one address, and checked arithmetic are congruent.
declare void @use(...)
declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)

define void @forms(i32 %a, i32 %b, ptr %p) {
  %sum = add i32 %a, %b
  %mus = add i32 %b, %a
  %less = icmp slt i32 %a, %b
  %more = icmp sgt i32 %b, %a
  %field = getelementptr { i32, i32 }, ptr %p, i64 0, i32 1
  %byte = getelementptr i8, ptr %p, i64 4
  %checked = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  %plain = extractvalue { i32, i1 } %checked, 0
  %back = sub i32 %mus, %b
  %diff = sub i32 %a, %b
  %ffid = sub i32 %b, %a
  call void (...) @use(i32 %sum, i32 %mus, i1 %less, i1 %more, ptr %field, ptr %byte, i32 %plain, i32 %back, i32 %diff, i32 %ffid)
  ret void
}
