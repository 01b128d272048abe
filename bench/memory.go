package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func measureMemory() error {
	inputs, err := chosenInputs(func(r recipe) bool { return strings.HasSuffix(r.name, ".ll") })
	if err != nil {
		return err
	}
	fmt.Printf("Megabytes for %s: each process's peak resident size, and linear memory after three calls.\n\n", chosenPipeline())
	t := newTable(column{"Input", -11}, column{"Size", 8}, column{"reference", 9}, column{"command", 9}, column{"linear", 9})
	for _, in := range inputs {
		j := job{input: in, Passes: chosenPipeline()}
		theirs, theirError := peakMemory(j, referenceCommand)
		ours, ourError := peakMemory(j, ourCommand)
		linear, linearError := linearMemory(j)
		if err := errors.Join(theirError, ourError, linearError); err != nil {
			return err
		}
		t.row(in.name(), byteSize(len(in.source)), theirs, ours, megabytes(linear))
	}
	return nil
}

// peakMemory goes through GNU time, since a child of ours would start with our own peak.
func peakMemory(j job, line commandLine) (string, error) {
	const gnuTime = "/usr/bin/time"
	words, err := line(j)
	if _, missing := os.Stat(gnuTime); missing != nil || errors.Is(err, errNotItsJob) {
		return none, nil
	}
	report := filepath.Join(cache, "peak")
	if err = errors.Join(err, os.MkdirAll(cache, 0o777)); err == nil {
		err = runProcess(j, append([]string{gnuTime, "-f", "%M", "-o", report}, words...))
	}
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(report)
	kibibytes, notNumber := strconv.Atoi(strings.TrimSpace(string(text)))
	return megabytes(kibibytes << 10), errors.Join(err, notNumber)
}

func linearMemory(j job) (int, error) {
	instance, err := newInstance()
	if err != nil {
		return 0, err
	}
	defer instance.Close()
	_, err = timeCalls(func(j job) error { return callInstance(instance, j) })(j, 3)
	return instance.MemorySize(), err
}
