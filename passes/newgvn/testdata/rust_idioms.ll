; passes: newgvn
; rustc loads the undef padding of constants, and assumes what !nonnull says.
; An assume that says more than the load does stays.
@none = private constant <{ [4 x i8], [12 x i8] }> <{ [4 x i8] c"\07\00\00\00", [12 x i8] undef }>

define i64 @payload() {
  %x = load i64, ptr getelementptr (i8, ptr @none, i64 8)
  ret i64 %x
}

define i64 @tag_and_padding() {
  %x = load i64, ptr @none
  ret i64 %x
}

define void @assumes(ptr %p, ptr %q) {
  %known = load ptr, ptr %p, !nonnull !0, !noundef !0
  %again = icmp ne ptr %known, null
  call void @llvm.assume(i1 %again)
  %plain = load ptr, ptr %q
  %news = icmp ne ptr %plain, null
  call void @llvm.assume(i1 %news)
  call void @llvm.assume(i1 true)
  ret void
}

declare void @llvm.assume(i1)

!0 = !{}
