; passes: newgvn
; options: remarks
; The surviving load or call keeps only the metadata and attributes that both had.
declare void @use(...)
declare ptr @find(ptr) memory(none)

define void @loads(ptr %p) {
  %a = load i32, ptr %p, !range !0, !noundef !1
  %b = load i32, ptr %p, !noundef !1
  call void (...) @use(i32 %a, i32 %b)
  ret void
}

define void @calls(ptr %p) {
  %a = call noundef nonnull align 8 ptr @find(ptr nonnull dereferenceable(4) %p)
  %b = call align 8 ptr @find(ptr dereferenceable(4) %p)
  %c = call fastcc ptr @find(ptr %p)
  call void (...) @use(ptr %a, ptr %b, ptr %c)
  ret void
}

!0 = !{i32 0, i32 10}
!1 = !{}
