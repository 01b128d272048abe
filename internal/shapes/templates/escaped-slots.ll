; Many slots that escape, with lifetime markers and an invoke each, unwinding through one chain of cleanups.
declare void @use(ptr)
declare i32 @personality(...)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
define void @f() personality ptr @personality {
entry:
  %exception = alloca { ptr, i32 }
|  %s{i} = alloca i32
  br label %try0
|try{i}:
|  call void @llvm.lifetime.start.p0(ptr %s{i})
|  store i32 {i}, ptr %s{i}
|  invoke void @use(ptr %s{i}) to label %try{next} unwind label %pad{i}
|pad{i}:
|  %e{i} = landingpad { ptr, i32 } cleanup
|  store { ptr, i32 } %e{i}, ptr %exception
|  br label %clean{next}
|clean{next}:
|  call void @llvm.lifetime.end.p0(ptr %s{i})
|  br label %clean{i}
try{n}:
  ret void
clean0:
  %e = load { ptr, i32 }, ptr %exception
  resume { ptr, i32 } %e
}
