; passes: poolalloc<AllNodes>
; options: remarks
; In a library, each of these stays on malloc, and says why.
@exported = global ptr null
@private = internal global ptr null

define ptr @returned() {
  %p = call ptr @malloc(i64 8)
  ret ptr %p
}

define void @globals() {
  %visible = call ptr @malloc(i64 8)
  store ptr %visible, ptr @exported
  %shared.by.threads = call ptr @malloc(i64 8)
  store ptr %shared.by.threads, ptr @private
  ret void
}

define i64 @escapes() {
  %outer = call ptr @malloc(i64 8)
  %inner = call ptr @malloc(i64 8)
  store ptr %inner, ptr %outer
  call void @unknown(ptr %outer)
  %tagged = call ptr @malloc(i64 8)
  %bits = ptrtoint ptr %tagged to i64
  ret i64 %bits
}

define void @may_jump() {
  %p = call ptr @malloc(i64 8)
  call void @free(ptr %p)
  call void @unknown(ptr null)
  ret void
}

define void @replaceable() {
  %p = call ptr @malloc(i64 8)
  call void @weak(ptr %p)
  %q = call ptr @malloc(i64 8) nobuiltin
  ret void
}

define weak void @weak(ptr %p) {
  ret void
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @unknown(ptr)
