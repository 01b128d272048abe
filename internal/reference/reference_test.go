package reference_test

import (
	"fmt"
	"testing"

	"github.com/optlet/optlet/internal/reference"
)

func TestVerifyRefusesBadCodeAndBadDebugInformation(t *testing.T) {
	const debugVersion = "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n"
	for module, valid := range map[string]bool{
		"define void @f() {\n  ret void\n}\n" + debugVersion:         true,
		"define void @f() {\n  %x = add i8 %x, 1\n  ret void\n}\n":   false,
		"define void @f() !dbg !0 {\n  ret void\n}\n" + debugVersion: false,
	} {
		if err := reference.Verify(t, "llvm", []byte(module)); (err == nil) != valid {
			t.Errorf("got %v for\n%s", err, module)
		}
	}
}

// recorder is a test that only notes its failure.
type recorder struct {
	testing.TB
	failed bool
}

func (r *recorder) Errorf(string, ...any) { r.failed = true }

func TestAChangeOfOutputOrExitCodeIsNoticed(t *testing.T) {
	program := func(char, exit int) []byte {
		return fmt.Appendf(nil, "declare i32 @putchar(i32)\ndefine i32 @main() {\n  call i32 @putchar(i32 %d)\n  ret i32 %d\n}\n", char, exit)
	}
	want := reference.Run(t, program('a', 3))
	for _, c := range []struct {
		char, exit int
		differs    bool
	}{{'a', 3, false}, {'b', 3, true}, {'a', 0, true}} {
		r := &recorder{TB: t}
		if reference.SameBehaviour(r, want, program(c.char, c.exit)); r.failed != c.differs {
			t.Errorf("%+v against %+v: failed is %v", c, want, r.failed)
		}
	}
}
