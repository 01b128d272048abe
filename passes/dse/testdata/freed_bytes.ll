; passes: dse
; A free ends the bytes from its pointer on, and none if that may be a valid null.

declare void @free(ptr)
declare void @release(ptr allocptr) allockind("free") "alloc-family"="own"

define void @header(ptr %block) {
  store i64 16, ptr %block
  %data = getelementptr i8, ptr %block, i64 8
  store i64 0, ptr %data
  call void @release(ptr %data)
  ret void
}

define void @header_of_any_size(ptr %block, i64 %size) {
  store i64 16, ptr %block
  %data = getelementptr i8, ptr %block, i64 %size
  call void @release(ptr %data)
  ret void
}

define void @element(ptr %p, i64 %i) {
  %q = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %q
  call void @free(ptr %p)
  ret void
}

define void @valid_null(ptr %p) null_pointer_is_valid {
  store i32 1, ptr %p
  call void @free(ptr %p)
  ret void
}
