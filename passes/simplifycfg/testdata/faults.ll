; passes: simplifycfg
; Structured exception handling catches a division by zero, which nounwind does not rule out.

declare i32 @__C_specific_handler(...)
declare i32 @divide(i32) nounwind

define i32 @guarded() personality ptr @__C_specific_handler {
entry:
  %quotient = invoke i32 @divide(i32 0) to label %done unwind label %fault
done:
  ret i32 %quotient
fault:
  %e = landingpad { ptr, i32 } catch ptr null
  ret i32 -1
}
