package optlet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/passes"
	"github.com/optlet/optlet/passes/pass"
	"github.com/optlet/optlet/views"
)

// InspectOptions says what Inspect shows. The zero value shows the control-flow
// graph of the first function, as it is written.
type InspectOptions struct {
	// View is one of the names that Views lists.
	View string
	// Function is a function's name, with or without its sigil and quotes.
	Function string
	// Passes is a pipeline to run first. If it is empty, none runs.
	Passes string
	// Dialect and IgnoreOptnone are as in Options.
	Dialect       string
	IgnoreOptnone bool
}

// Inspection is an analysis of one function.
type Inspection struct {
	Picture
	// DOT is the picture's graph in Graphviz's language.
	DOT      string
	Warnings []Diagnostic
}

// The parts of an Inspection.
type (
	// Picture is a function's text, a graph, and notes on its lines.
	Picture = views.Picture
	// Node is a box in the graph.
	Node = views.Node
	// Edge is an arrow between two nodes.
	Edge = views.Edge
	// Note is a few words to show beside the line of a value.
	Note = views.Note
)

// View describes a name that InspectOptions.View may have.
type View struct {
	Name        string
	Description string
	Dialects    []string
	// Variants may follow the name, as in "dsgraph<CyclicNodes>". The first is the default.
	Variants []string
}

// Views returns the table of views.
func Views() []View {
	var list []View
	for _, row := range views.Table {
		list = append(list, View{row.Name, row.Summary, dialectNames(row.Serves), slices.Clone(row.Variants)})
	}
	return list
}

// Inspect runs a pipeline over one function, and then shows an analysis of it.
// It reads no other function's body, and fails as Optimize does.
func Inspect(text []byte, options InspectOptions) (inspection *Inspection, err error) {
	defer catchBug(&err)
	job, err := newJob(text, Options{
		Passes:  cmp.Or(strings.TrimSpace(options.Passes), "verify"),
		Dialect: options.Dialect, IgnoreOptnone: options.IgnoreOptnone,
		VerifyEach: true, DisableOutput: true, Threads: 1,
	})
	if err != nil {
		return nil, err
	}
	dialect := job.Pipeline.Dialect
	name, brackets, _ := strings.Cut(cmp.Or(options.View, "cfg"), "<")
	view, err := chooseView(name, dialect)
	if err != nil {
		return nil, err
	}
	variant, err := chooseVariant(strings.TrimSuffix(brackets, ">"), view)
	if err != nil {
		return nil, err
	}
	if job.Only, err = chooseFunction(options.Function, job.Module); err != nil {
		return nil, err
	}
	var picture *Picture
	job.Whole = view.Whole
	job.Visit = func(c *pass.Context) { picture = view.Paint(variant, dialect, job.Module, c) }
	outcome, err := run(job)
	if err != nil {
		return nil, err
	}
	picture.Functions = functionNames(job.Module)
	return &Inspection{*picture, picture.DOT(), diagnose(job.Module.Source(), Warning, outcome.Warnings)}, nil
}

func dialectNames(serves func(passes.Dialect) bool) []string {
	var names []string
	for d := range passes.NumDialects {
		if serves(d) {
			names = append(names, d.String())
		}
	}
	return names
}

func chooseView(name string, dialect passes.Dialect) (*views.View, error) {
	var names []string
	for _, view := range views.Table {
		switch {
		case view.Name != name:
			names = append(names, view.Name)
		case view.Serves(dialect):
			return view, nil
		default:
			return nil, &UsageError{"the view " + strconv.Quote(name) + " does not work on the dialect " + dialect.String()}
		}
	}
	return nil, &UsageError{passes.Unknown("view", name, names).Error()}
}

func chooseVariant(name string, view *views.View) (int, error) {
	switch i := slices.Index(view.Variants, name); {
	case i >= 0 || name == "":
		return max(i, 0), nil
	case len(view.Variants) == 0:
		return 0, &UsageError{"the view " + strconv.Quote(view.Name) + " has no variants"}
	default:
		return 0, &UsageError{passes.Unknown("variant", name, view.Variants).Error()}
	}
}
