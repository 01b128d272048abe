; passes: verify
; Every instruction that computes, moves memory or branches, with each of its flags.
%pair = type { i32, [2 x float] }

define i32 @integers(i32 %a, i32 %b, i129 %wide) {
  %add = add nuw nsw i32 %a, -2147483648
  %sub = sub nsw i32 %add, %b
  %mul = mul nuw i32 %sub, 3
  %udiv = udiv exact i32 %mul, %b
  %sdiv = sdiv exact i32 %udiv, -1
  %urem = urem i32 %sdiv, 7
  %srem = srem i32 %urem, undef
  %shl = shl nuw nsw i32 %srem, 1
  %lshr = lshr exact i32 %shl, 1
  %ashr = ashr exact i32 %lshr, poison
  %and = and i32 %ashr, 255
  %or = or disjoint i32 %and, 256
  %xor = xor i32 %or, -1
  %huge = add i129 %wide, -340282366920938463463374607431768211456
  %less = icmp samesign ult i32 %xor, %a
  %frozen = freeze i1 %less
  %chosen = select i1 %frozen, i32 %a, i32 %b
  ret i32 %chosen
}

define void @floats(half %h, bfloat %b, float %f, double %d, x86_fp80 %x, fp128 %q, ppc_fp128 %p) {
  %1 = fadd fast half %h, 0xH3C00
  %2 = fsub nnan ninf bfloat %b, 0xR3F80
  %3 = fmul reassoc nsz arcp contract afn float %f, 0x3FB99999A0000000
  %4 = fdiv double %d, -0.000000e+00
  %5 = frem x86_fp80 %x, 0xK3FFF8000000000000000
  %6 = fadd fp128 %q, 0xL00000000000000003FFF000000000000
  %7 = fadd ppc_fp128 %p, 0xM3FF00000000000000000000000000000
  %8 = fneg nsz double 0x7FF8000000000001
  %9 = fcmp nnan uno double %d, 1.500000e+300
  %10 = select ninf i1 %9, double %d, double %8
  %11 = fcmp true float %f, %3
  ret void
}

define void @casts(i32 %i, double %d, ptr %p, <2 x i16> %v) {
  %1 = trunc nuw nsw i32 %i to i1
  %2 = zext nneg i32 %i to i64
  %3 = sext <2 x i16> %v to <2 x i32>
  %4 = fptrunc nnan double %d to float
  %5 = fpext double %d to fp128
  %6 = fptoui double %d to i8
  %7 = fptosi double %d to i64
  %8 = uitofp nneg i32 %i to half
  %9 = sitofp i32 %i to float
  %10 = ptrtoint ptr %p to i32
  %11 = ptrtoaddr ptr %p to i64
  %12 = inttoptr i32 %i to ptr addrspace(3)
  %13 = bitcast <2 x i16> %v to float
  %14 = addrspacecast ptr %p to ptr addrspace(1)
  ret void
}

define void @aggregates(<4 x i32> %v, <vscale x 2 x i8> %s, %pair %pair, <2 x ptr> %pointers) {
  %1 = extractelement <4 x i32> %v, i64 3
  %2 = insertelement <vscale x 2 x i8> %s, i8 1, i32 0
  %3 = shufflevector <4 x i32> %v, <4 x i32> splat (i32 7), <2 x i32> <i32 poison, i32 5>
  %4 = shufflevector <vscale x 2 x i8> %2, <vscale x 2 x i8> poison, <vscale x 2 x i32> zeroinitializer
  %5 = extractvalue %pair %pair, 1, 1
  %6 = insertvalue %pair { i32 1, [2 x float] [float 1.000000e+00, float undef] }, float %5, 1, 0
  %7 = icmp eq <2 x ptr> %pointers, zeroinitializer
  %8 = getelementptr %pair, <2 x ptr> %pointers, <2 x i32> %3, i32 1
  ret void
}

define void @memory(ptr %p, i32 %count) {
  %many = alloca i8, i32 %count, align 16
  %far = alloca <{ i8, i32 }>, align 1, addrspace(5)
  %error = alloca swifterror ptr, align 8
  %1 = getelementptr inbounds nuw %pair, ptr %p, i64 1, i32 1, i8 -1
  %2 = getelementptr nusw i8, ptr %1, i32 %count
  %3 = load volatile i32, ptr %2, align 4294967296, !range !0, !noundef !1
  %4 = load atomic ptr, ptr %p syncscope("agent") acquire, align 8
  store atomic volatile i32 %3, ptr %4 unordered, align 4
  fence syncscope("singlethread") seq_cst
  %5 = cmpxchg weak volatile ptr %p, ptr null, ptr %many acq_rel monotonic, align 8
  %6 = atomicrmw volatile uinc_wrap ptr %p, i32 1 release, align 4
  %7 = atomicrmw fmax ptr %p, <2 x half> zeroinitializer monotonic, align 4
  %8 = atomicrmw xchg ptr %p, double 1.000000e+00 seq_cst, align 8
  %9 = va_arg ptr %p, i32
  ret void
}

define i32 @branches(i8 %x, ptr %target) {
entry:
  switch i8 %x, label %"no way" [
    i8 -1, label %loop
    i8 2, label %loop
  ]

loop:                                             ; preds = %loop, %entry, %entry
  %i = phi i32 [ 0, %entry ], [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, 9
  br i1 %again, label %loop, label %0, !llvm.loop !2

0:                                                ; preds = %loop
  indirectbr ptr blockaddress(@branches, %asm), [label %asm, label %"no way"]

asm:                                              ; preds = %0
  %out = callbr i32 asm sideeffect "jmp ${1:l}", "=r,!i"()
          to label %done [label %"no way"]

done:                                             ; preds = %asm
  ret i32 %out

"no way":                                         ; preds = %asm, %0, %entry
  unreachable
}

!0 = !{i32 0, i32 10}
!1 = !{}
!2 = distinct !{!2}
