; passes: newgvn
; options: remarks
; x == 0.0 says nothing of the sign of x; x == 2.0 says all.
define double @zero(double %x) {
entry:
  %is = fcmp oeq double %x, 0.0
  br i1 %is, label %yes, label %no
yes:
  %r = fdiv double 1.0, %x
  ret double %r
no:
  %two = fcmp oeq double %x, 2.0
  br i1 %two, label %half, label %yes.not
half:
  %h = fdiv double 1.0, %x
  ret double %h
yes.not:
  ret double 0.0
}
