package optlet

import (
	"strconv"

	"github.com/optlet/optlet/ir/source"
	"github.com/optlet/optlet/passes"
)

// Severity says whether a diagnostic stops the work.
type Severity string

// The severities.
const (
	Fatal   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is a message about a place in the input. Lines and columns count
// from one, and columns count characters.
type Diagnostic struct {
	Severity     Severity
	Line, Column int
	Message      string
	// SourceLine is the text of the line.
	SourceLine string `json:"-"`
}

func (d Diagnostic) String() string {
	return strconv.Itoa(d.Line) + ":" + strconv.Itoa(d.Column) + ": " + string(d.Severity) + ": " + d.Message
}

// Error says that the input is not valid. It has at least one diagnostic.
type Error struct{ Diagnostics []Diagnostic }

func (e *Error) Error() string { return e.Diagnostics[0].String() }

// UsageError says that the call is wrong, as with an unknown pass.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

// InternalError is a bug in optlet.
type InternalError struct{ Message string }

func (e *InternalError) Error() string { return "internal error: " + e.Message }

func invalidInput(file *source.File, problems ...*source.Problem) error {
	if unseen := findUnseen(file.Text); unseen != nil {
		problems = []*source.Problem{unseen}
	}
	return &Error{diagnose(file, Fatal, problems)}
}

func diagnose(file *source.File, severity Severity, problems []*source.Problem) []Diagnostic {
	var diagnostics []Diagnostic
	for _, problem := range problems {
		line, column := file.Position(problem.Offset)
		diagnostics = append(diagnostics, Diagnostic{severity, line, column, problem.Message, file.LineText(line)})
	}
	return diagnostics
}

// catchBug, when deferred, turns a panic into an InternalError.
func catchBug(err *error) {
	if raised := recover(); raised != nil {
		*err = &InternalError{passes.DescribePanic(raised)}
	}
}
