; passes: verify
; A star needs no blank after it, but the ptr that takes its place does.
@none = global i8*null
@other = global [2 x i32 addrspace(1)*] [i32 addrspace(1)*null, i32 addrspace(1)*undef]

declare i8*@make(i8*nonnull)
