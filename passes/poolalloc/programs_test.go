package poolalloc_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/reference"
	"github.com/optlet/optlet/passes/poolalloc"
)

const address = "-fsanitize=address"

func absolute(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func emit(t *testing.T, name string, flags ...string) []byte {
	return reference.Clang.Output(t, nil, reference.EmitIR(append(flags, absolute(t, name))...)...)
}

func optimize(t *testing.T, module []byte, passes string) *optlet.Result {
	t.Helper()
	result, err := optlet.Optimize(module, optlet.Options{Passes: passes, VerifyEach: true, Remarks: true})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// execute builds and runs a module. A sanitizer's report, of a leak too, fails the test.
func execute(t *testing.T, module string, flags ...string) (stdout, stderr string) {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "program")
	build := []string{"-w", "-fverify-intermediate-code", "-fuse-ld=lld", "-o", binary, "-xir", "-", "-xnone", "-lstdc++"}
	reference.Clang.Output(t, []byte(module), append(build, flags...)...)
	var report strings.Builder
	command := exec.CommandContext(t.Context(), binary)
	command.Stderr, command.Env = &report, append(os.Environ(), "ASAN_OPTIONS=allocator_may_return_null=1")
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, report.String())
	}
	return string(output), report.String()
}

func TestProgramsAreSafeUnderEveryHeuristic(t *testing.T) {
	for _, c := range []struct{ name, sanitizer string }{
		{"callbacks.c", address}, {"disguises.c", address}, {"sizes.c", address}, {"growth.c", address},
		{"links.c", address}, {"tags.c", address}, {"distances.c", address}, {"large.c", address},
		{"exceptions.cpp", address}, {"threads.c", "-fsanitize=thread"},
		{"memory.cpp", "-fno-sanitize=all"}, // under a sanitizer, new never throws
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			module := emit(t, "programs/"+c.name, c.sanitizer, "-gline-tables-only")
			checkSites(t, "programs/"+c.name, module)
			want, _ := execute(t, string(module), c.sanitizer)
			seen := map[string]bool{optimize(t, module, "default").Output.String(): true}
			check := func(module []byte, passes, level string) {
				if output := optimize(t, module, passes).Output.String(); !seen[output] {
					seen[output] = true
					if got, _ := execute(t, output, c.sanitizer, level); got != want {
						t.Errorf("after %s, the program prints\n%s\nand not\n%s", passes, got, want)
					}
				}
			}
			for _, heuristic := range poolalloc.Parameters[:poolalloc.NoNodes+1] {
				check(module, "default,poolalloc<whole-program;"+heuristic+">", "-O0")
			}
			check(module, "poolalloc<AllNodes>", "-O0")
			check(reference.Opt.Output(t, module, "-S", "-O2"), "poolalloc<AllNodes>", "-O2")
		})
	}
}

var location = regexp.MustCompile(`!dbg (!\d+)`)

// checkSites compares the remarks with the comments "pooled" and "plain" on the lines that allocate.
func checkSites(t *testing.T, name string, module []byte) {
	source, err := os.ReadFile(absolute(t, name))
	if err != nil {
		t.Fatal(err)
	}
	lines, remarks := strings.Split(string(module), "\n"), map[int]optlet.Remark{}
	for _, remark := range optimize(t, module, "mem2reg,poolalloc<AllNodes;whole-program>").Remarks {
		if remark.Pass != "poolalloc" || strings.HasPrefix(remark.Message, "dropped") {
			continue
		}
		node := location.FindStringSubmatch(lines[remark.Line-1] + lines[remark.Line])[1]
		_, rest, _ := strings.Cut(string(module), "\n"+node+" = !DILocation(line: ")
		line, _ := strconv.Atoi(rest[:strings.Index(rest, ",")])
		remarks[line] = remark
	}
	for i, line := range strings.Split(string(source), "\n") {
		remark, found := remarks[i+1]
		if plain := strings.HasSuffix(line, "// plain"); (plain || strings.HasSuffix(line, "// pooled")) && (!found || remark.Missed != plain) {
			t.Errorf("%s:%d: %s: the remark is %q", name, i+1, strings.TrimSpace(line), remark.Message)
		}
	}
}

func TestMemoryDoesNotGrow(t *testing.T) {
	t.Parallel()
	// Where sizes drift, the slabs of the last sizes are held beside the objects of the next.
	for name, factor := range map[string]int{"growth.c": 1, "drift.c": 3} {
		module := emit(t, "programs/"+name, address)
		checkSites(t, "programs/"+name, emit(t, "programs/"+name, "-gline-tables-only"))
		peak := func(passes string) (string, int) {
			output, report := execute(t, optimize(t, module, passes).Output.String(), address, absolute(t, "linked/peak.c"))
			bytes, err := strconv.Atoi(report)
			if err != nil {
				t.Fatal(err)
			}
			return output, bytes
		}
		want, before := peak("mem2reg")
		// The last slab, of 256 KB, may be all but unused.
		if got, after := peak("mem2reg,poolalloc<AllNodes>"); got != want || after > factor*before+1<<19 {
			t.Errorf("%s prints %q for %q, and its peak went from %d bytes to %d", name, got, want, before, after)
		}
	}
}

func TestLibraryAndClientAreTransformedApart(t *testing.T) {
	t.Parallel()
	library := optimize(t, emit(t, "linked/library.c", address), "mem2reg,poolalloc<AllNodes>").Output.String()
	if !strings.Contains(library, "@optlet.pool.create") {
		t.Error("the library's own list has no pool")
	}
	path := filepath.Join(t.TempDir(), "library.ll")
	if err := os.WriteFile(path, []byte(library), 0o600); err != nil {
		t.Fatal(err)
	}
	client := optimize(t, emit(t, "linked/client.c", address), "mem2reg,poolalloc<AllNodes>").Output.String()
	if got, _ := execute(t, client, address, path); got != "27 35 1\n11 19\n" {
		t.Errorf("the program prints %q", got)
	}
}

func TestOtherFilesMayUseWhatAModuleWithMainExports(t *testing.T) {
	t.Parallel()
	host := optimize(t, emit(t, "linked/host.c", address), "mem2reg,poolalloc<AllNodes>").Output.String()
	if got, _ := execute(t, host, address, absolute(t, "linked/plugin.c")); got != "10\n19\n12\n" {
		t.Errorf("the program prints %q", got)
	}
}

func TestAccessesStayBeforeTheEndOfTheirPool(t *testing.T) {
	t.Parallel()
	module, err := os.ReadFile(absolute(t, "linked/fresh.ll"))
	if err != nil {
		t.Fatal(err)
	}
	output := optimize(t, module, "poolalloc<AllNodes>").Output.String()
	if got, _ := execute(t, output, address, "-O2"); got != "7\n" || !strings.Contains(output, "@optlet.pool.destroy") {
		t.Errorf("the program prints %q, or has no pool", got)
	}
}

func TestRuntimeWorksOnWasm32(t *testing.T) {
	t.Parallel()
	const run = `const bytes = require("fs").readFileSync(0);
		console.log(new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.run())`
	module := emit(t, "linked/narrow.c", "--target=wasm32")
	checksum := func(passes string) (string, string) {
		output := optimize(t, module, passes).Output.String()
		binary := reference.Clang.Output(t, []byte(output), "--target=wasm32", "-O1", "-w", "-nostdlib", "-Wl,--no-entry", "-o", "-",
			absolute(t, "linked/heap.c"), "-xir", "-")
		return string(reference.Node.Output(t, binary, "-e", run)), output
	}
	want, _ := checksum("mem2reg")
	got, output := checksum("mem2reg,poolalloc")
	if got != want || !strings.Contains(output, ", i32 12, i32 4, i32 0,") {
		t.Errorf("the checksum is %s and not %s, or there is no pool of 12-byte objects", got, want)
	}
}
