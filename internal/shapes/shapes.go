// Package shapes generates, at any size, the inputs on which optimizers tend to
// take quadratic time or overflow the stack.
//
// Each shape is a file in templates. A run of lines that start with "|" is
// written once for each unit, in which {i} is the unit's number from zero, {next}
// is one more, {back} counts down to zero, and {far} is a scattered unit. {n} is
// the number of units.
package shapes

import (
	"embed"
	"path"
	"strconv"
	"strings"
)

//go:embed templates
var templates embed.FS

// Shape is one kind of hurtful input.
type Shape struct {
	Name string
	// Dialect is "llvm" or "sil".
	Dialect string

	template string
}

// All lists the shapes by name.
func All() []Shape {
	var all []Shape
	files, _ := templates.ReadDir("templates")
	for _, file := range files {
		text, _ := templates.ReadFile(path.Join("templates", file.Name()))
		shape := Shape{file.Name(), "llvm", string(text)}
		if path.Ext(shape.Name) == ".sil" {
			shape.Dialect = "sil"
		}
		all = append(all, shape)
	}
	return all
}

// Text returns a module of the shape with a number of units.
func (s Shape) Text(units int) []byte {
	var out []byte
	unit := ""
	for line := range strings.Lines(strings.ReplaceAll(s.template, "{n}", strconv.Itoa(units)) + "\n") {
		if rest, repeats := strings.CutPrefix(line, "|"); repeats {
			unit += rest
			continue
		}
		for i := 0; unit != "" && i < units; i++ {
			text := unit
			for name, number := range map[string]int{"{i}": i, "{next}": i + 1, "{back}": units - 1 - i, "{far}": (i*7919 + 13) % units} {
				text = strings.ReplaceAll(text, name, strconv.Itoa(number))
			}
			out = append(out, text...)
		}
		out, unit = append(out, line...), ""
	}
	return out
}
