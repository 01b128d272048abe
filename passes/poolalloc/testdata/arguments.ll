; passes: poolalloc
; options: remarks, stats
; Two lists share their code and get a pool each, packed to 12 bytes. The old name still works, an
; indirect call passes the pool, unwinding destroys it, and promises about memory are withdrawn.
@pusher = internal global ptr @push

define noalias ptr @push(ptr %list, i32 %value) #0 {
  %node = tail call noalias ptr @malloc(i64 12)
  store ptr %list, ptr %node, align 4
  %field = getelementptr i8, ptr %node, i64 8
  store i32 %value, ptr %field, align 4
  ret ptr %node
}

define internal i32 @two_lists() {
  %a = tail call ptr @push(ptr null, i32 1) #0
  %aa = tail call ptr @push(ptr %a, i32 2)
  %push = load ptr, ptr @pusher
  %b = call ptr %push(ptr null, i32 3)
  %bb = call ptr %push(ptr %b, i32 4)
  %failed = icmp eq ptr %aa, %bb
  br i1 %failed, label %fail, label %done
fail:
  call void @_ZSt17__throw_bad_allocv()
  br label %done
done:
  %code = phi i32 [ 1, %fail ], [ 0, %0 ]
  call void @free(ptr %a)
  ret i32 %code
}

define i32 @main() {
  %code = call i32 @two_lists()
  ret i32 %code
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @_ZSt17__throw_bad_allocv()

attributes #0 = { nofree nounwind memory(write, argmem: none, inaccessiblemem: readwrite) alignstack=16 }
