// Package wire holds the JSON types of the WebAssembly module and of the HTTP
// routes. `make generate` derives their easyjson code, and the npm package's
// TypeScript types, from the lists at the end of this file.
package wire

import "github.com/optlet/optlet"

// OptimizeOptions says what optimize does.
type OptimizeOptions optlet.Options

// InspectOptions says what inspect shows.
type InspectOptions optlet.InspectOptions

// VerifyOptions says how verify reads its source.
type VerifyOptions struct {
	// Dialect is "llvm" or "sil". If it is empty, the text decides.
	Dialect string
}

// Summary is the part of a result that holds no IR.
type Summary struct {
	// Dialect is the one that the source was read in.
	Dialect string
	// Pipeline names the passes that ran, with names such as default expanded.
	Pipeline []string
	// Functions names every function that has a body, in order.
	Functions []string
	Stats     []optlet.Stat
	Warnings  []optlet.Diagnostic
	// Remarks is empty unless remarks were asked for.
	Remarks []optlet.Remark
	// Timings, in nanoseconds, is empty unless timePasses was asked for.
	Timings []optlet.Timing
	// Printed is the text of passes such as print<domtree>.
	Printed string
}

// OptimizeResult is what optimize produced.
type OptimizeResult struct {
	Summary
	Output string
	// Steps is empty unless a trace was asked for.
	Steps []optlet.Step
}

// OptimizeReply is an OptimizeResult as it leaves the module. The output, and
// then the text of each listing, travel beside it.
type OptimizeReply struct {
	Summary
	Steps    []LinkedStep
	Listings []optlet.Listing
}

// LinkedStep is a step that names its listings by their index in the reply.
type LinkedStep struct {
	Index          int
	Pass, Function string
	Before, After  int
}

// Inspection is an analysis of one function, as data and as DOT.
type Inspection optlet.Inspection

// VerifyReply holds the errors in a module or, if it has none, the warnings.
type VerifyReply struct{ Diagnostics []optlet.Diagnostic }

// Catalog lists the passes and the views.
type Catalog struct {
	Version string
	Passes  []optlet.Pass
	Views   []optlet.View
}

// Failure is the reply to any call that fails.
type Failure struct {
	// Error is the message.
	Error string
	Kind  FailureKind
	// Diagnostics is empty unless the kind is "input".
	Diagnostics []optlet.Diagnostic
}

// FailureKind says whose fault a failure is.
type FailureKind string

// The kinds of failure: bad IR, bad options, and a bug in optlet.
const (
	BadInput FailureKind = "input"
	BadUsage FailureKind = "usage"
	Bug      FailureKind = "internal"
)

// CommandRequest is a call of the optlet command. A host sends the arguments
// alone, and then, if the reply names an input, again with its content.
type CommandRequest struct {
	Args      []string
	HasSource bool
	// Path and Reason, if set, ask how to say that a file could not be read or written.
	Path, Reason string
}

// CommandReply tells the host of the command what to do next. The IR, standard
// output and standard error travel beside it, in that order.
type CommandReply struct {
	// Input, unless it is empty, is the path to read, or "-".
	Input string
	// Output, unless it is empty, is the path to write the IR to, or "-".
	Output   string
	ExitCode int
}

// Requests returns a value of each type that is read from JSON.
func Requests() []any {
	return []any{OptimizeOptions{}, InspectOptions{}, VerifyOptions{}, CommandRequest{}}
}

// Replies returns a value of each type that is written as JSON.
func Replies() []any {
	return []any{OptimizeResult{}, OptimizeReply{}, Inspection{}, VerifyReply{}, Catalog{}, Failure{}, CommandReply{}}
}
