; passes: mem2reg
; A dbg.declare from before there were expressions is read, kept as it is, and gives whole debug values.
; no-reference: opt warns of the missing expression, and drops the debug information
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @use(ptr)

define i32 @f(i32 %x) !dbg !3 {
  %promoted = alloca i32
  %kept = alloca i32
  call void @llvm.dbg.declare(metadata ptr %promoted, metadata !4), !dbg !6
  call void @llvm.dbg.declare(metadata ptr %kept, metadata !4), !dbg !6
  store i32 %x, ptr %promoted
  call void @use(ptr %kept)
  %r = load i32, ptr %promoted
  ret i32 %r
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3, type: !5)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 1, scope: !3)
