; passes: mem2reg
; A value never stands for more of a variable than it holds: an array of unknown length, or a pair whose assignments are tracked.

define i32 @array(i64 %length, i32 %x) !dbg !3 {
  %array = alloca i32, i64 %length
    #dbg_declare(ptr %array, !5, !DIExpression(), !7)
  store i32 %x, ptr %array
  %first = load i32, ptr %array
  ret i32 %first
}

define i32 @pair(i1 %c) !dbg !8 {
entry:
  %pair = alloca { i32, i32 }, !DIAssignID !11
    #dbg_assign(i1 poison, !9, !DIExpression(), !11, ptr %pair, !DIExpression(), !10)
  br i1 %c, label %one, label %two
one:
  store i32 1, ptr %pair
  br label %join
two:
  store i32 2, ptr %pair
  br label %join
join:
  %first = load i32, ptr %pair
  ret i32 %first
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "array", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "array", scope: !3, type: !DICompositeType(tag: DW_TAG_array_type, baseType: !6, elements: !{}))
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1, scope: !3)
!8 = distinct !DISubprogram(name: "pair", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocalVariable(name: "pair", scope: !8, type: !DICompositeType(tag: DW_TAG_structure_type, name: "Pair", size: 64, elements: !{}))
!10 = !DILocation(line: 2, scope: !8)
!11 = distinct !DIAssignID()
