; passes: verify
; Typed pointers, old attributes, and debug intrinsics, even the dbg.value with an offset.
%node = type { %node*, void (i32)* }

@head = global %node* null

define i8 addrspace(1)* @f(%node* nocapture readonly %node, i32 %x) argmemonly !dbg !3 {
  call void @llvm.dbg.declare(metadata %node* %node, metadata !4, metadata !DIExpression()), !dbg !5
  tail call void @llvm.dbg.value(metadata i32 %x, i64 0, metadata !6, metadata !DIExpression()) nounwind, !dbg !5
  %field = getelementptr %node, %node* %node, i32 0, i32 1
  %callee = load void (i32)*, void (i32)** %field
  call void %callee(i32 %x), !dbg !5
  %bytes = addrspacecast %node* %node to i8 addrspace(1)*
  ret i8 addrspace(1)* %bytes
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), isDefinition: true, unit: !0)
!4 = !DILocalVariable(name: "node", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocalVariable(name: "x", scope: !3)
