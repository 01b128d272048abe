package shapes_test

import (
	"flag"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/reference"
	"github.com/optlet/optlet/internal/shapes"
)

var units = flag.Int("units", 2000, "the size of each shape")

// smallStack is enough for any pass, but not for one that recurses on 2,000 units. Overflow ends the test binary.
const smallStack = 64 << 10

func TestNothingFailsOrRecursesOnAShape(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(smallStack))
	for _, shape := range shapes.All() {
		t.Run(shape.Name, func(t *testing.T) {
			text := shape.Text(*units)
			for _, pipeline := range filetest.Pipelines(shape.Dialect) {
				if _, err := optlet.Optimize(text, optlet.Options{Passes: pipeline, VerifyEach: true}); err != nil {
					t.Errorf("%s: %v", pipeline, err)
				}
			}
			for _, view := range optlet.Views() {
				if !slices.Contains(view.Dialects, shape.Dialect) {
					continue
				}
				if _, err := optlet.Inspect(text, optlet.InspectOptions{View: view.Name}); err != nil {
					t.Errorf("view %s: %v", view.Name, err)
				}
			}
		})
	}
}

func TestTheReferenceAcceptsEachShape(t *testing.T) {
	for _, shape := range shapes.All() {
		if err := reference.Verify(t, shape.Dialect, shape.Text(20)); err != nil {
			t.Errorf("%s: %v", shape.Name, err)
		}
	}
}

// BenchmarkShapes is for profiles: go test ./internal/shapes -run - -bench Shapes/diamonds.ll/dse -units 50000.
func BenchmarkShapes(b *testing.B) {
	for _, shape := range shapes.All() {
		b.Run(shape.Name, func(b *testing.B) {
			text := shape.Text(*units)
			for _, pipeline := range filetest.Pipelines(shape.Dialect) {
				b.Run(pipeline, func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if _, err := optlet.Optimize(text, optlet.Options{Passes: pipeline, Threads: 1}); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		})
	}
}
