// Package command is the meaning of the optlet command: its flags, messages and
// exit codes. It does no I/O, so that the native program and the npm package's,
// which reaches it through the WebAssembly module, cannot differ.
package command

import (
	"errors"

	"github.com/optlet/optlet"
)

// The exit codes.
const (
	ExitFailure   = 1
	ExitWrongCall = 2
	ExitBug       = 3
)

// Outcome is what the host must write, and how it must exit.
type Outcome struct {
	// IR, unless it is nil, goes to the command's Output.
	IR             *optlet.Text
	Stdout, Stderr []byte
	ExitCode       int
}

// Run optimizes source, which is the content of the command's Input.
func (c *Command) Run(source []byte) *Outcome {
	result, err := optlet.Optimize(source, c.options)
	var invalid *optlet.Error
	var usage *optlet.UsageError
	switch {
	case errors.As(err, &invalid):
		return &Outcome{Stderr: c.appendDiagnostics(nil, invalid.Diagnostics), ExitCode: ExitFailure}
	case errors.As(err, &usage):
		return wrongCall(err)
	case err != nil:
		return &Outcome{Stderr: []byte("optlet: " + err.Error() + "\n"), ExitCode: ExitBug}
	}
	outcome := &Outcome{Stderr: c.report(result)}
	if !c.options.DisableOutput {
		outcome.IR = &result.Output
	}
	return outcome
}

// FileError is the outcome when the host cannot read or write a path.
func FileError(path, reason string) *Outcome {
	return &Outcome{Stderr: []byte("optlet: error: " + path + ": " + reason + "\n"), ExitCode: ExitFailure}
}

func wrongCall(err error) *Outcome {
	return &Outcome{Stderr: []byte("optlet: error: " + err.Error() + "\n"), ExitCode: ExitWrongCall}
}
