; passes: adce
; options: remarks, stats
; What no side effect needs goes, even in a cycle; what may write, throw or hang stays.
declare i32 @pure(i32) nounwind willreturn memory(read)
declare i32 @may_hang(i32) nounwind memory(none)
declare i32 @may_throw(i32) willreturn memory(none)
declare void @use(ptr)
declare void @llvm.lifetime.start.p0(ptr)

define void @effects(ptr %p) {
  %unused = alloca i32
  %used = alloca i32
  call void @llvm.lifetime.start.p0(ptr %unused)
  call void @llvm.lifetime.start.p0(ptr %used)
  call void @use(ptr %used)
  %plain = load i32, ptr %p
  %volatile = load volatile i32, ptr %p
  %acquire = load atomic i32, ptr %p acquire, align 4
  %a = call i32 @pure(i32 %plain)
  %b = call i32 @may_hang(i32 1)
  %c = call i32 @may_throw(i32 1)
  ret void
}

define void @cycle(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %sum, %i
  %next = add i32 %i, 2
  %c = icmp ne i32 %next, %n
  br i1 %c, label %loop, label %done
done:
  ret void
}
