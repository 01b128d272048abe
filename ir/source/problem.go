package source

// Problem is an error or a warning about the input, at an offset into it.
type Problem struct {
	Offset  uint32
	Message string
}

// Fail stops a reader or a checker with a problem. Its entry point defers Catch.
func Fail(offset int, message string) {
	panic(&Problem{Offset: uint32(offset), Message: message})
}

// Catch, when deferred, stores the problem that Fail raised. Other panics go on.
func Catch(problem **Problem) {
	switch raised := recover().(type) {
	case nil:
	case *Problem:
		*problem = raised
	default:
		panic(raised)
	}
}
