; passes: newgvn
; Nothing is written through poison, or through null unless that is a valid address.
declare void @write(ptr) memory(argmem: write)

define i32 @load_goes(ptr %p) {
  store i32 1, ptr %p
  call void @write(ptr null)
  call void @write(ptr poison)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @load_stays(ptr %p) null_pointer_is_valid {
  store i32 1, ptr %p
  call void @write(ptr null)
  %r = load i32, ptr %p
  ret i32 %r
}
