; passes: newgvn,simplifycfg
; A pointer that equals null may have other bits besides its address. No cast of an unstable pointer is added.
target datalayout = "p:64:64:64:32-pu1:64:64-p2:128:128"

define void @tagged_null(ptr %p, ptr %other) {
entry:
  %isNull = icmp eq ptr %p, null
  call void @llvm.assume(i1 %isNull)
  store ptr %p, ptr %other
  ret void
}

define i64 @unstable(ptr addrspace(1) %p, i1 %pinned) {
entry:
  br i1 %pinned, label %cast, label %done
cast:
  %bits = ptrtoint ptr addrspace(1) %p to i64
  br label %done
done:
  %result = phi i64 [ %bits, %cast ], [ 0, %entry ]
  ret i64 %result
}

; The offset is 2 to the 64, which is not zero here.
define i1 @wide_offset(ptr addrspace(2) %p) {
  %far = getelementptr i64, ptr addrspace(2) %p, i64 2305843009213693952
  %same = icmp eq ptr addrspace(2) %far, %p
  ret i1 %same
}
