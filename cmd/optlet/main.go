// Command optlet optimizes LLVM IR and Swift SIL. Package command gives the
// arguments their meaning; this program only reads and writes files.
package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/optlet/optlet/internal/command"
)

func main() {
	call, outcome := command.Parse(os.Args[1:])
	if call != nil {
		outcome = run(call)
	}
	if err := deliver(call, outcome); err != nil {
		outcome = fileError(err)
		_, _ = os.Stderr.Write(outcome.Stderr) // there is nowhere left to report to
	}
	os.Exit(outcome.ExitCode)
}

func run(call *command.Command) *command.Outcome {
	source, err := readInput(call.Input)
	if err != nil {
		return fileError(err)
	}
	return call.Run(source)
}

func deliver(call *command.Command, outcome *command.Outcome) error {
	if len(outcome.Stderr) > 0 {
		_, _ = os.Stderr.Write(outcome.Stderr) // a closed standard error must not cost the output
	}
	if outcome.IR != nil {
		return writeOutput(call.Output, outcome.IR)
	}
	if len(outcome.Stdout) > 0 {
		_, err := os.Stdout.Write(outcome.Stdout)
		return err
	}
	return nil
}

func fileError(err error) *command.Outcome {
	failure := &fs.PathError{Path: command.Standard, Err: err}
	errors.As(err, &failure)
	return command.FileError(failure.Path, failure.Err.Error())
}
