; passes: newgvn
; One poison byte spoils all of a loaded integer, but only one lane of a vector.
; So lanes are not cut from wider ones, unless the load promises to have no poison.
declare void @use(...) memory(inaccessiblemem: write)

define <2 x i32> @from_integer(ptr %p) {
  %wide = load i64, ptr %p
  call void (...) @use(i64 %wide)
  %stays = load <2 x i32>, ptr %p
  ret <2 x i32> %stays
}

define <4 x i16> @from_wider_lanes(ptr %p) {
  %wide = load <2 x i32>, ptr %p
  call void (...) @use(<2 x i32> %wide)
  %stays = load <4 x i16>, ptr %p
  ret <4 x i16> %stays
}

define <2 x i32> @from_part(ptr %p) {
  %wide = load i128, ptr %p
  call void (...) @use(i128 %wide)
  %stays = load <2 x i32>, ptr %p
  ret <2 x i32> %stays
}

define <2 x i32> @without_poison(ptr %p) {
  %wide = load i64, ptr %p, !noundef !0
  call void (...) @use(i64 %wide)
  %goes = load <2 x i32>, ptr %p
  ret <2 x i32> %goes
}

!0 = !{}
