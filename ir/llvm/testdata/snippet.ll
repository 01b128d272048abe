; passes: mem2reg
; no-reference: opt refuses a snippet
; Without its attribute groups, metadata, types and declarations, a function still is optimized, with warnings.
define i32 @f(i32 %x) #0 !dbg !10 {
  %slot = alloca i32, align 4
  %object = alloca %struct.lost, align 8
  store i32 %x, ptr %slot, align 4, !tbaa !11
  call void @fill(ptr %object, ptr @text) #1
  %y = load i32, ptr %slot, align 4, !dbg !12
  ret i32 %y
}
