; passes: instsimplify
; With no layout, the target's own applies: Emscripten aligns fp128 to 8 bytes, and a reference takes one.
target triple = "wasm32-unknown-emscripten"

define i32 @offset(ptr %p) {
  %field = getelementptr { i8, fp128, ptr addrspace(10), i8 }, ptr %p, i32 0, i32 3
  %from = ptrtoint ptr %p to i32
  %to = ptrtoint ptr %field to i32
  %offset = sub i32 %to, %from
  ret i32 %offset
}
