; passes: simplifycfg
; A hoisted instruction loses its line, and a variable that only one arm assigned becomes unknown.
define i32 @f(i1 %c, i32 %x) !dbg !3 {
entry:
    #dbg_value(i32 0, !4, !DIExpression(), !5)
  br i1 %c, label %then, label %join, !dbg !5
then:
  %a = add i32 %x, 1, !dbg !6
    #dbg_value(i32 %a, !4, !DIExpression(), !6)
  br label %join, !dbg !6
join:
  %r = phi i32 [ %a, %then ], [ %x, %entry ]
  ret i32 %r, !dbg !5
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
