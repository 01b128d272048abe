; passes: verify
; Spacing, comments, skipped numbers and missing labels as a person leaves them.
define i32 @f(i32, i32 %5) { ; opens
	add i32 %0,%5   ; takes the next number
	%9=icmp   eq i32 %7 ,
	   u0x10
	br i1 %9,label %"yes",label %20
yes: /* a block comment */ ret i32 4294967295

; before a label
20:
	; before an instruction
	ret i32 %7
	ret i32 0
}
define void @g() { ret void }
