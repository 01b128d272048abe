; passes: newgvn
; A store reaches a load that is sure to overlap it, whatever their TBAA tags claim.
define i32 @half_of(double %x, i64 %i) {
  %union = alloca double
  store double %x, ptr %union, !tbaa !3
  %half = getelementptr inbounds i32, ptr %union, i64 %i
  %r = load i32, ptr %half, !tbaa !4
  ret i32 %r
}

define i32 @same_element(ptr %p, double %x, i64 %i) {
  %element = getelementptr inbounds double, ptr %p, i64 %i
  store i32 0, ptr %element, !tbaa !4
  store double %x, ptr %element, !tbaa !3
  %r = load i32, ptr %element, !tbaa !4
  ret i32 %r
}

!0 = !{!"root"}
!1 = !{!"double", !0, i64 0}
!2 = !{!"int", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
