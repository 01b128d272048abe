; Loads from all over one string with escapes, which has ten bytes on each line.
@table = constant [{n}1 x i8] c"
|\00abcdefgh
"
declare void @use(i32)
define void @f() {
|  %v{i} = load i32, ptr getelementptr (i8, ptr @table, i64 {i}0), align 1
|  call void @use(i32 %v{i})
  ret void
}
