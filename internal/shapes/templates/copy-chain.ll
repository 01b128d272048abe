; A struct that is copied from slot to slot.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define i32 @f(i32 %x) {
  %s{n} = alloca { i32, i32 }
|  %s{back} = alloca { i32, i32 }
  store i32 %x, ptr %s0
|  call void @llvm.memcpy.p0.p0.i64(ptr %s{next}, ptr %s{i}, i64 8, i1 false)
  %r = load i32, ptr %s{n}
  ret i32 %r
}
