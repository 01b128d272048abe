; passes: sroa
; A call that is repeated for a piece takes along no bundle, and no attribute that held only for the whole slot.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @may_throw()
declare i32 @personality(...)

define void @in_a_funclet(ptr %from, ptr %to) personality ptr @personality {
entry:
  %slot = alloca [10 x i32]
  invoke void @may_throw() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call void @llvm.lifetime.start.p0(ptr dereferenceable(40) %slot)
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 range(i64 40, 41) 40, i1 false) [ "funclet"(token %pad) ]
  store i32 1, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 40, i1 false) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}
