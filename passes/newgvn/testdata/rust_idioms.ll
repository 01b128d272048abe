; passes: newgvn
; rustc loads the undef padding of constants, and assumes what !nonnull says.
; An assume that says more than the load does stays. rustc also returns pointers
; in pairs, and writes an enum's payload on only some paths.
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

declare { ptr, i64 } @pair()

define i32 @from_a_pair(ptr noalias %self) {
  %pair = call { ptr, i64 } @pair()
  %p = extractvalue { ptr, i64 } %pair, 0
  store i32 1, ptr %self
  store i32 2, ptr %p
  %gone = load i32, ptr %self
  ret i32 %gone
}

define i32 @through_a_pair(ptr noalias %self, i1 %c, { ptr, i64 } %other) {
  %own = insertvalue { ptr, i64 } poison, ptr %self, 0
  %pair = select i1 %c, { ptr, i64 } %own, { ptr, i64 } %other
  %p = extractvalue { ptr, i64 } %pair, 0
  store i32 1, ptr %self
  store i32 2, ptr %p
  %stays = load i32, ptr %self
  ret i32 %stays
}

define i64 @payload_on_one_path(i1 %c, i64 %x) {
entry:
  %enum = alloca [16 x i8]
  %payload = getelementptr i8, ptr %enum, i64 8
  br i1 %c, label %some, label %none
some:
  store i64 %x, ptr %payload
  br label %join
none:
  br label %join
join:
  br label %end
end:
  %phi = load i64, ptr %payload
  ret i64 %phi
}

declare void @llvm.assume(i1)

!0 = !{}
