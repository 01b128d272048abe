; passes: simplifycfg
; options: remarks
; An invoke becomes a call if it cannot throw, or if its landing pad only passes the exception on.
declare i32 @personality(...)
declare i32 @safe() nounwind
declare void @risky()
declare void @throw() noreturn

define i32 @cannot_throw() personality ptr @personality {
entry:
  %r = invoke i32 @safe() to label %done unwind label %pad, !prof !0
done:
  ret i32 %r
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  ret i32 0
}

define void @cleanups() personality ptr @personality {
entry:
  invoke void @risky() to label %second unwind label %idle
second:
  invoke void @risky() to label %third unwind label %busy
third:
  invoke void @throw() to label %done unwind label %catching
done:
  ret void
idle:
  %e1 = landingpad { ptr, i32 } cleanup
  %object1 = extractvalue { ptr, i32 } %e1, 0
  %kind1 = extractvalue { ptr, i32 } %e1, 1
  br label %resume
busy:
  %e2 = landingpad { ptr, i32 } cleanup
  %object2 = extractvalue { ptr, i32 } %e2, 0
  %kind2 = extractvalue { ptr, i32 } %e2, 1
  call i32 @safe()
  br label %resume
resume:
  %object = phi ptr [ %object1, %idle ], [ %object2, %busy ]
  %kind = phi i32 [ %kind1, %idle ], [ %kind2, %busy ]
  %half = insertvalue { ptr, i32 } poison, ptr %object, 0
  %whole = insertvalue { ptr, i32 } %half, i32 %kind, 1
  resume { ptr, i32 } %whole
catching:
  %e3 = landingpad { ptr, i32 } catch ptr null
  resume { ptr, i32 } %e3
}

define void @resumes_another({ ptr, i32 } %other) personality ptr @personality {
entry:
  invoke void @risky() to label %done unwind label %pad
done:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %other
}

!0 = !{!"branch_weights", i32 100, i32 1}
