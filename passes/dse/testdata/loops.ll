; passes: dse
; Around a loop, the same name may be another address.

@flag = global i32 0
declare i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
declare ptr @take() nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @free(ptr)
declare void @llvm.experimental.noalias.scope.decl(metadata)

define void @same_address(ptr %p) {
entry:
  br label %loop
loop:
  store i32 1, ptr %p
  %c = call i1 @more()
  br i1 %c, label %loop, label %done
done:
  store i32 2, ptr %p
  ret void
}

define void @moving_address(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %at
  store i32 1, ptr %at
  %next = add i64 %i, 1
  %c = call i1 @more()
  br i1 %c, label %loop, label %done
done:
  store i32 2, ptr %at
  ret void
}

define i32 @next_iteration_reads() {
entry:
  %array = alloca [100 x i32]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %array, i64 %i
  %v = load i32, ptr %at
  %after = getelementptr i32, ptr %at, i64 1
  store i32 1, ptr %after
  %next = add i64 %i, 1
  %c = call i1 @more()
  br i1 %c, label %loop, label %done
done:
  ret i32 %v
}

define void @frees_another() {
entry:
  br label %loop
loop:
  %node = call ptr @take()
  %c = call i1 @more()
  br i1 %c, label %mark, label %done
mark:
  store i32 1, ptr %node
  br label %loop
done:
  call void @free(ptr %node)
  ret void
}

define i32 @scope_of_one_iteration(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %q, !noalias !0
  store i32 1, ptr %p, !alias.scope !0
  %c = call i1 @more()
  br i1 %c, label %loop, label %done
done:
  store i32 2, ptr %p
  ret i32 %v
}

define void @never_ends(i1 %c) {
entry:
  store i32 1, ptr @flag
  br i1 %c, label %hang, label %done
hang:
  br label %hang
done:
  store i32 2, ptr @flag
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
