; Counts a word in an open-addressed hash table, as clang -O2 emits it before any pass runs.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.table = type { ptr, i32, i32 }
%struct.entry = type { i32, i32, ptr, i64 }

; Function Attrs: nounwind uwtable
define dso_local i64 @count_word(ptr noundef %table, ptr noundef %key, i32 noundef %length) #0 {
entry:
  %retval = alloca i64, align 8
  %table.addr = alloca ptr, align 8
  %key.addr = alloca ptr, align 8
  %length.addr = alloca i32, align 4
  %hash = alloca i32, align 4
  %i = alloca i32, align 4
  %at = alloca i32, align 4
  %entry2 = alloca ptr, align 8
  %cleanup.dest.slot = alloca i32, align 4
  %i18 = alloca i32, align 4
  store ptr %table, ptr %table.addr, align 8, !tbaa !9
  store ptr %key, ptr %key.addr, align 8, !tbaa !12
  store i32 %length, ptr %length.addr, align 4, !tbaa !5
  call void @llvm.lifetime.start.p0(ptr %hash) #2
  store i32 -2128831035, ptr %hash, align 4, !tbaa !5
  call void @llvm.lifetime.start.p0(ptr %i) #2
  store i32 0, ptr %i, align 4, !tbaa !5
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !tbaa !5
  %1 = load i32, ptr %length.addr, align 4, !tbaa !5
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %hash, align 4, !tbaa !5
  %3 = load ptr, ptr %key.addr, align 8, !tbaa !12
  %4 = load i32, ptr %i, align 4, !tbaa !5
  %idxprom = sext i32 %4 to i64
  %arrayidx = getelementptr inbounds i8, ptr %3, i64 %idxprom
  %5 = load i8, ptr %arrayidx, align 1, !tbaa !14
  %conv = zext i8 %5 to i32
  %xor = xor i32 %2, %conv
  %mul = mul i32 %xor, 16777619
  store i32 %mul, ptr %hash, align 4, !tbaa !5
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %6 = load i32, ptr %i, align 4, !tbaa !5
  %inc = add nsw i32 %6, 1
  store i32 %inc, ptr %i, align 4, !tbaa !5
  br label %for.cond, !llvm.loop !15

for.end:                                          ; preds = %for.cond.cleanup
  call void @llvm.lifetime.start.p0(ptr %at) #2
  %7 = load i32, ptr %hash, align 4, !tbaa !5
  %8 = load ptr, ptr %table.addr, align 8, !tbaa !9
  %mask = getelementptr inbounds nuw %struct.table, ptr %8, i32 0, i32 1
  %9 = load i32, ptr %mask, align 8, !tbaa !17
  %and = and i32 %7, %9
  store i32 %and, ptr %at, align 4, !tbaa !5
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc38, %for.end
  call void @llvm.lifetime.start.p0(ptr %entry2) #2
  %10 = load ptr, ptr %table.addr, align 8, !tbaa !9
  %entries = getelementptr inbounds nuw %struct.table, ptr %10, i32 0, i32 0
  %11 = load ptr, ptr %entries, align 8, !tbaa !20
  %12 = load i32, ptr %at, align 4, !tbaa !5
  %idxprom3 = zext i32 %12 to i64
  %arrayidx4 = getelementptr inbounds nuw %struct.entry, ptr %11, i64 %idxprom3
  store ptr %arrayidx4, ptr %entry2, align 8, !tbaa !21
  %13 = load ptr, ptr %entry2, align 8, !tbaa !21
  %key5 = getelementptr inbounds nuw %struct.entry, ptr %13, i32 0, i32 2
  %14 = load ptr, ptr %key5, align 8, !tbaa !22
  %tobool = icmp ne ptr %14, null
  br i1 %tobool, label %if.end, label %if.then

if.then:                                          ; preds = %for.cond1
  %15 = load i32, ptr %hash, align 4, !tbaa !5
  %16 = load ptr, ptr %entry2, align 8, !tbaa !21
  %hash6 = getelementptr inbounds nuw %struct.entry, ptr %16, i32 0, i32 0
  store i32 %15, ptr %hash6, align 8, !tbaa !25
  %17 = load i32, ptr %length.addr, align 4, !tbaa !5
  %18 = load ptr, ptr %entry2, align 8, !tbaa !21
  %length7 = getelementptr inbounds nuw %struct.entry, ptr %18, i32 0, i32 1
  store i32 %17, ptr %length7, align 4, !tbaa !26
  %19 = load ptr, ptr %key.addr, align 8, !tbaa !12
  %20 = load ptr, ptr %entry2, align 8, !tbaa !21
  %key8 = getelementptr inbounds nuw %struct.entry, ptr %20, i32 0, i32 2
  store ptr %19, ptr %key8, align 8, !tbaa !22
  %21 = load ptr, ptr %table.addr, align 8, !tbaa !9
  %used = getelementptr inbounds nuw %struct.table, ptr %21, i32 0, i32 2
  %22 = load i32, ptr %used, align 4, !tbaa !27
  %inc9 = add i32 %22, 1
  store i32 %inc9, ptr %used, align 4, !tbaa !27
  %23 = load ptr, ptr %entry2, align 8, !tbaa !21
  %count = getelementptr inbounds nuw %struct.entry, ptr %23, i32 0, i32 3
  store i64 1, ptr %count, align 8, !tbaa !28
  store i64 1, ptr %retval, align 8
  store i32 1, ptr %cleanup.dest.slot, align 4
  br label %cleanup37

if.end:                                           ; preds = %for.cond1
  %24 = load ptr, ptr %entry2, align 8, !tbaa !21
  %hash10 = getelementptr inbounds nuw %struct.entry, ptr %24, i32 0, i32 0
  %25 = load i32, ptr %hash10, align 8, !tbaa !25
  %26 = load i32, ptr %hash, align 4, !tbaa !5
  %cmp11 = icmp ne i32 %25, %26
  br i1 %cmp11, label %if.then16, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %if.end
  %27 = load ptr, ptr %entry2, align 8, !tbaa !21
  %length13 = getelementptr inbounds nuw %struct.entry, ptr %27, i32 0, i32 1
  %28 = load i32, ptr %length13, align 4, !tbaa !26
  %29 = load i32, ptr %length.addr, align 4, !tbaa !5
  %cmp14 = icmp ne i32 %28, %29
  br i1 %cmp14, label %if.then16, label %if.end17

if.then16:                                        ; preds = %lor.lhs.false, %if.end
  store i32 7, ptr %cleanup.dest.slot, align 4
  br label %cleanup37

if.end17:                                         ; preds = %lor.lhs.false
  call void @llvm.lifetime.start.p0(ptr %i18) #2
  store i32 0, ptr %i18, align 4, !tbaa !5
  br label %while.cond

while.cond:                                       ; preds = %while.body, %if.end17
  %30 = load i32, ptr %i18, align 4, !tbaa !5
  %31 = load i32, ptr %length.addr, align 4, !tbaa !5
  %cmp19 = icmp slt i32 %30, %31
  br i1 %cmp19, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %while.cond
  %32 = load ptr, ptr %entry2, align 8, !tbaa !21
  %key21 = getelementptr inbounds nuw %struct.entry, ptr %32, i32 0, i32 2
  %33 = load ptr, ptr %key21, align 8, !tbaa !22
  %34 = load i32, ptr %i18, align 4, !tbaa !5
  %idxprom22 = sext i32 %34 to i64
  %arrayidx23 = getelementptr inbounds i8, ptr %33, i64 %idxprom22
  %35 = load i8, ptr %arrayidx23, align 1, !tbaa !14
  %conv24 = sext i8 %35 to i32
  %36 = load ptr, ptr %key.addr, align 8, !tbaa !12
  %37 = load i32, ptr %i18, align 4, !tbaa !5
  %idxprom25 = sext i32 %37 to i64
  %arrayidx26 = getelementptr inbounds i8, ptr %36, i64 %idxprom25
  %38 = load i8, ptr %arrayidx26, align 1, !tbaa !14
  %conv27 = sext i8 %38 to i32
  %cmp28 = icmp eq i32 %conv24, %conv27
  br label %land.end

land.end:                                         ; preds = %land.rhs, %while.cond
  %39 = phi i1 [ false, %while.cond ], [ %cmp28, %land.rhs ]
  br i1 %39, label %while.body, label %while.end

while.body:                                       ; preds = %land.end
  %40 = load i32, ptr %i18, align 4, !tbaa !5
  %inc30 = add nsw i32 %40, 1
  store i32 %inc30, ptr %i18, align 4, !tbaa !5
  br label %while.cond, !llvm.loop !29

while.end:                                        ; preds = %land.end
  %41 = load i32, ptr %i18, align 4, !tbaa !5
  %42 = load i32, ptr %length.addr, align 4, !tbaa !5
  %cmp31 = icmp eq i32 %41, %42
  br i1 %cmp31, label %if.then33, label %if.end36

if.then33:                                        ; preds = %while.end
  %43 = load ptr, ptr %entry2, align 8, !tbaa !21
  %count34 = getelementptr inbounds nuw %struct.entry, ptr %43, i32 0, i32 3
  %44 = load i64, ptr %count34, align 8, !tbaa !28
  %inc35 = add nsw i64 %44, 1
  store i64 %inc35, ptr %count34, align 8, !tbaa !28
  store i64 %inc35, ptr %retval, align 8
  store i32 1, ptr %cleanup.dest.slot, align 4
  br label %cleanup

if.end36:                                         ; preds = %while.end
  store i32 0, ptr %cleanup.dest.slot, align 4
  br label %cleanup

cleanup:                                          ; preds = %if.end36, %if.then33
  call void @llvm.lifetime.end.p0(ptr %i18) #2
  br label %cleanup37

cleanup37:                                        ; preds = %cleanup, %if.then16, %if.then
  call void @llvm.lifetime.end.p0(ptr %entry2) #2
  %cleanup.dest = load i32, ptr %cleanup.dest.slot, align 4
  switch i32 %cleanup.dest, label %cleanup41 [
    i32 0, label %cleanup.cont
    i32 7, label %for.inc38
  ]

cleanup.cont:                                     ; preds = %cleanup37
  br label %for.inc38

for.inc38:                                        ; preds = %cleanup.cont, %cleanup37
  %45 = load i32, ptr %at, align 4, !tbaa !5
  %add = add i32 %45, 1
  %46 = load ptr, ptr %table.addr, align 8, !tbaa !9
  %mask39 = getelementptr inbounds nuw %struct.table, ptr %46, i32 0, i32 1
  %47 = load i32, ptr %mask39, align 8, !tbaa !17
  %and40 = and i32 %add, %47
  store i32 %and40, ptr %at, align 4, !tbaa !5
  br label %for.cond1

cleanup41:                                        ; preds = %cleanup37
  call void @llvm.lifetime.end.p0(ptr %at) #2
  call void @llvm.lifetime.end.p0(ptr %hash) #2
  %48 = load i64, ptr %retval, align 8
  ret i64 %48
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = !{!10, !10, i64 0}
!10 = !{!"p1 _ZTS5table", !11, i64 0}
!11 = !{!"any pointer", !7, i64 0}
!12 = !{!13, !13, i64 0}
!13 = !{!"p1 omnipotent char", !11, i64 0}
!14 = !{!7, !7, i64 0}
!15 = distinct !{!15, !16}
!16 = !{!"llvm.loop.mustprogress"}
!17 = !{!18, !6, i64 8}
!18 = !{!"table", !19, i64 0, !6, i64 8, !6, i64 12}
!19 = !{!"p1 _ZTS5entry", !11, i64 0}
!20 = !{!18, !19, i64 0}
!21 = !{!19, !19, i64 0}
!22 = !{!23, !13, i64 8}
!23 = !{!"entry", !6, i64 0, !6, i64 4, !13, i64 8, !24, i64 16}
!24 = !{!"long", !7, i64 0}
!25 = !{!23, !6, i64 0}
!26 = !{!23, !6, i64 4}
!27 = !{!18, !6, i64 12}
!28 = !{!23, !24, i64 16}
!29 = distinct !{!29, !16}
