; passes: adce
; Debug records keep nothing alive, and a variable assigned in a removed block becomes unknown.
define void @f(i1 %c, i32 %x) !dbg !3 {
entry:
  %square = mul i32 %x, %x, !dbg !5
    #dbg_value(i32 %square, !4, !DIExpression(), !5)
    #dbg_value(i32 0, !4, !DIExpression(), !5)
  br i1 %c, label %then, label %join, !dbg !5
then:
    #dbg_value(i32 1, !4, !DIExpression(), !6)
  br label %join, !dbg !6
join:
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocation(line: 2, scope: !3)
