; passes: simplifycfg
; Loop properties follow the edge that closes their loop, and never pass to another loop.
declare i1 @more()

define void @empty_latch() {
entry:
  br label %head
head:
  %c = call i1 @more()
  br i1 %c, label %latch, label %done
latch:
  br label %head, !llvm.loop !0
done:
  ret void
}

; The inner loop may spin for ever; only the outer one must make progress.
define void @nested() {
entry:
  br label %outer
outer:
  %c = call i1 @more()
  br i1 %c, label %inner, label %done
inner:
  br i1 %c, label %spin, label %done
spin:
  %d = call i1 @more()
  br i1 %d, label %spin, label %latch
latch:
  br label %outer, !llvm.loop !0
done:
  ret void
}

define void @runs_once() {
entry:
  br label %head
head:
  %c = call i1 @more()
  br i1 false, label %head, label %spin, !llvm.loop !0
spin:
  br label %spin
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
