; passes: simplifycfg
; A test goes if the branch above decides it, and stays if signs or bounds leave it open.
declare void @effect(i32)

define void @bounds(i8 %x) {
entry:
  %small = icmp ult i8 %x, 100
  br i1 %small, label %decided, label %open
decided:
  %negative = icmp slt i8 %x, 0
  br i1 %negative, label %never, label %done
open:
  %large = icmp sgt i8 %x, 99
  br i1 %large, label %sometimes, label %other
never:
  call void @effect(i32 1)
  br label %done
sometimes:
  call void @effect(i32 2)
  br label %done
other:
  call void @effect(i32 3)
  br label %done
done:
  ret void
}

define void @operands(i32 %x, i32 %y) {
entry:
  %less = icmp slt i32 %x, %y
  br i1 %less, label %decided, label %done
decided:
  call void @effect(i32 1)
  %differ = icmp ne i32 %x, %y
  br i1 %differ, label %open, label %done
open:
  call void @effect(i32 2)
  %below = icmp ule i32 %x, %y
  br i1 %below, label %sometimes, label %done
sometimes:
  call void @effect(i32 3)
  br label %done
done:
  ret void
}

; Only the edge that brings a constant can pass the test.
define void @threaded(i1 %c, i32 %x) {
entry:
  br i1 %c, label %known, label %test
known:
  call void @effect(i32 1)
  br label %test
test:
  %v = phi i32 [ 7, %known ], [ %x, %entry ]
  %positive = icmp sgt i32 %v, 0
  br i1 %positive, label %yes, label %done
yes:
  call void @effect(i32 2)
  br label %done
done:
  ret void
}
