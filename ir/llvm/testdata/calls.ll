; passes: verify
; Calls with conventions, attributes, bundles and metadata arguments, and both kinds of exception handling.
@kind = external constant ptr

declare i32 @printf(ptr, ...)

declare i32 @personality(...)

declare i32 @__CxxFrameHandler3(...)

declare void @llvm.note(metadata)

define fastcc void @calls(ptr %f, ptr addrspace(1) %far) {
  %1 = tail call fastcc noundef range(i32 0, 8) i32 %f(ptr nonnull byval({ i8 }) align 2 dereferenceable(8) %f, i8 zeroext 1) #0
  %2 = notail call i32 (ptr, ...) @printf(ptr captures(none) null, double 1.000000e+00) [ "deopt"(i32 %1, ptr null), "empty"() ]
  %3 = call nnan cc77 addrspace(1) float %far()
  call void asm sideeffect inteldialect "mov $0, 1 ; \22}\22", "*m,~{memory}"(ptr elementtype(i32) %f)
  ret void
}

define i32 @forwards(ptr %format, ...) {
  %result = musttail call i32 (ptr, ...) @printf(ptr %format, ...)
  ret i32 %result
}

define void @metadata_needs_no_dominance() {
  call void @llvm.note(metadata ptr %later)
  call void @llvm.note(metadata !"text")
  %later = alloca i32, align 4
  ret void
}

define i32 @landing_pads(ptr %f) personality ptr @personality {
  %value = invoke i32 %f(i32 1) #0
          to label %done unwind label %pad

done:                                             ; preds = %0
  ret i32 %value

pad:                                              ; preds = %0
  %thrown = landingpad { ptr, i32 }
          cleanup
          catch ptr @kind
          filter [1 x ptr] [ptr @kind]
  resume { ptr, i32 } %thrown
}

define void @funclets(ptr %f) personality ptr @__CxxFrameHandler3 {
  invoke void %f()
          to label %done unwind label %dispatch

dispatch:                                         ; preds = %0
  %switch = catchswitch within none [label %handler] unwind label %cleanup

handler:                                          ; preds = %dispatch
  %caught = catchpad within %switch [ptr @kind, i32 64, ptr null]
  call void %f() [ "funclet"(token %caught) ]
  catchret from %caught to label %done

cleanup:                                          ; preds = %dispatch
  %cleaning = cleanuppad within none []
  cleanupret from %cleaning unwind to caller

done:                                             ; preds = %handler, %0
  ret void
}

attributes #0 = { cold memory(argmem: read) "key"="value" }
