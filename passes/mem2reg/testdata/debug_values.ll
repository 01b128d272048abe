; passes: mem2reg
; A declared variable gets a value at each store and phi. One that is accessed only at its start gets a fragment.

define i32 @f(i1 %c) !dbg !3 {
entry:
  %n = alloca i32
  %pair = alloca { i32, i32 }
    #dbg_declare(ptr %n, !5, !DIExpression(), !9)
    #dbg_declare(ptr %pair, !7, !DIExpression(), !9)
  store i32 1, ptr %n
  store i32 5, ptr %pair
  br i1 %c, label %write, label %join
write:
  store i32 2, ptr %n
  br label %join
join:
  %v = load i32, ptr %n
  ret i32 %v
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "n", scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "pair", scope: !3, type: !8)
!8 = !DICompositeType(tag: DW_TAG_structure_type, name: "Pair", size: 64, elements: !{})
!9 = !DILocation(line: 1, scope: !3)
