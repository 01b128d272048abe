; passes: sroa
; Each piece describes its fragment of the variable, and one that is never read costs no load.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i32 @f(ptr %from, i32 %x) !dbg !3 {
  %v = alloca [3 x i32]
    #dbg_declare(ptr %v, !4, !DIExpression(), !6)
  call void @llvm.memcpy.p0.p0.i64(ptr %v, ptr %from, i64 12, i1 false), !dbg !7
  %second = getelementptr i32, ptr %v, i64 1
  store i32 %x, ptr %second, !dbg !8
  %result = load i32, ptr %v, !dbg !8
  ret i32 %result
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3, type: !5)
!5 = !DICompositeType(tag: DW_TAG_structure_type, name: "three", size: 96, elements: !{})
!6 = !DILocation(line: 1, scope: !3)
!7 = !DILocation(line: 2, scope: !3)
!8 = !DILocation(line: 3, scope: !3)
