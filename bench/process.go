package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/reference"
)

// timeLimit ends a process; opt takes minutes to trace a large module.
const timeLimit = 10 * time.Second

var errTooSlow = errors.New("the process passed the time limit")

// commandLine returns a program and its arguments for a job, whose source is the
// standard input unless they name its file.
type commandLine func(job) ([]string, error)

func timeProcess(line commandLine) timer {
	return func(j job, count int) (time.Duration, error) {
		words, err := line(j)
		if err != nil {
			return 0, err
		}
		return timeCalls(func(j job) error { return runProcess(j, words) })(j, count)
	}
}

// runProcess drops all that the process prints.
func runProcess(j job, words []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	if words[len(words)-1] != j.path {
		command.Stdin = bytes.NewReader(j.source)
	}
	switch err := command.Run(); {
	case ctx.Err() != nil:
		return errTooSlow
	case err != nil:
		return fmt.Errorf("%s: %w", strings.Join(words, " "), err)
	}
	return nil
}

// optLike is the command line of opt, which is also ours.
func optLike(program, passes string, j job) []string {
	words := []string{program, "-S", "-passes=" + passes}
	if j.Remarks {
		words = append(words, "-pass-remarks=.*", "-pass-remarks-missed=.*")
	}
	if j.Trace {
		words = append(words, "-print-changed")
	}
	return append(words, j.path)
}

func ourCommand(j job) ([]string, error) {
	if j.View != "" {
		return nil, errNotItsJob
	}
	return optLike("bin/optlet", j.Passes, j), nil
}

// referenceCommand runs what the job's pipeline expands to, less the passes that
// the dialect's own compiler lacks.
func referenceCommand(j job) ([]string, error) {
	sil, tool := j.dialect() == "sil", reference.Opt
	if sil {
		tool = reference.SILOpt
	}
	if _, err := tool.Find(); err != nil || j.View != "" || sil && (j.Remarks || j.Trace) {
		return nil, errNotItsJob
	}
	empty, err := optlet.Optimize(nil, optlet.Options{Passes: j.Passes, Dialect: j.dialect()})
	if err != nil {
		return nil, err
	}
	var theirs []string
	for _, name := range empty.Pipeline {
		theirs = append(theirs, theirNames(name, sil)...)
	}
	switch {
	case theirs == nil:
		return nil, errNotItsJob
	case sil:
		return append([]string{tool.Name, "-module-name", "main"}, theirs...), nil
	}
	return optLike(tool.Name, strings.Join(theirs, ","), j), nil
}

// theirNames returns the passes of opt, or the flags of sil-opt, that do the job of one of ours.
func theirNames(pass string, sil bool) []string {
	switch {
	case sil && pass == "mem2reg":
		return []string{"-mem2reg"}
	case sil && pass == "predictable-memopt":
		return []string{"-predictable-memaccess-opts", "-predictable-deadalloc-elim"}
	case sil && pass == "verify":
		return []string{"-enable-sil-verify-all"}
	case sil || pass == "predictable-memopt" || strings.HasPrefix(pass, "poolalloc"):
		return nil
	}
	return []string{pass}
}
