; passes: instsimplify,simplifycfg
; Under strictfp nothing that rounds is folded, and nothing that may raise a flag runs where it did not.
declare float @llvm.minnum.f32(float, float)
declare void @use(float, float)

define void @rounding() strictfp {
  %rounded = sitofp i32 16777217 to float
  %exact = sitofp i32 3 to float
  call void @use(float %rounded, float %exact) strictfp
  ret void
}

define float @guarded(float %x, i1 %c) strictfp {
entry:
  br i1 %c, label %add, label %done
add:
  %sum = fadd float %x, %x
  br label %done
done:
  %result = phi float [ %sum, %add ], [ %x, %entry ]
  ret float %result
}

define float @guarded_call(float %x, float %y, i1 %c) strictfp {
entry:
  br i1 %c, label %compare, label %done
compare:
  %least = call float @llvm.minnum.f32(float %x, float %y) strictfp
  br label %done
done:
  %result = phi float [ %least, %compare ], [ %x, %entry ]
  ret float %result
}
