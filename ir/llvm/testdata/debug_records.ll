; passes: verify
; Each kind of debug record.
define void @f(i32 %x) !dbg !3 {
  %slot = alloca i32, align 4, !DIAssignID !8
    #dbg_assign(i1 poison, !5, !DIExpression(), !8, ptr %slot, !DIExpression(), !7)
    #dbg_declare(ptr %slot, !9, !DIExpression(), !7)
    #dbg_value(!DIArgList(i32 %x, i32 %later), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !7)
    #dbg_value(!{}, !5, !DIExpression(), !7)
    #dbg_label(!6, !7)
  %later = add i32 %x, 1, !dbg !7
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f).c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3)
!6 = !DILabel(scope: !3, name: "here", file: !1, line: 2)
!7 = !DILocation(line: 1, scope: !3)
!8 = distinct !DIAssignID()
!9 = !DILocalVariable(name: "y", scope: !3)
