; Nested dead tests and a run of empty blocks, in which each block only tells the debugger of a new value.
declare void @effect()
define void @f(i32 %x) !dbg !3 {
entry:
  br label %test0
|test{i}:
|    #dbg_value(i32 {i}, !4, !DIExpression(DW_OP_plus_uconst, {i}, DW_OP_stack_value), !5)
|  %k{i} = xor i32 %x, {i}
|  %c{i} = icmp ult i32 %k{i}, {far}
|  br i1 %c{i}, label %test{next}, label %end{i}
|end{next}:
|    #dbg_value(i32 %x, !4, !DIExpression(), !5)
|  br label %end{i}
test{n}:
  br label %end{n}
end0:
  br label %check0
|check{i}:
|  call void @effect(), !dbg !5
|  %d{i} = icmp eq i32 %x, {i}
|  br i1 %d{i}, label %hop{i}, label %check{next}
|hop{i}:
|    #dbg_value(i32 {i}, !4, !DIExpression(DW_OP_plus_uconst, {i}, DW_OP_stack_value), !5)
|  br label %hop{next}
check{n}:
  ret void
hop{n}:
  call void @effect(), !dbg !5
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
