; Invokes that unwind to one landing pad with a phi. Every other one cannot throw.
declare i32 @effect(i32)
declare i32 @personality(...)
define i32 @f(ptr %p, i32 %v0) personality ptr @personality {
entry:
  br label %try0
|try{i}:
|  store i32 {i}, ptr %p
|  %w{i} = invoke i32 @effect(i32 %v{i}) nounwind to label %again{i} unwind label %pad
|again{i}:
|  %v{next} = invoke i32 @effect(i32 %w{i}) to label %try{next} unwind label %pad
try{n}:
  %last = invoke i32 @effect(i32 %v{n}) to label %done unwind label %pad
done:
  ret i32 %last
pad:
  %state = phi i32
|    [ %v{i}, %try{i} ], [ %w{i}, %again{i} ],
    [ 0, %try{n} ]
  %e = landingpad { ptr, i32 } catch ptr null
  ret i32 %state
}
