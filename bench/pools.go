package main

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/reference"
)

var poolPrograms = []string{"lists.c", "trees.c", "table.c", "graph.c", "containers.cpp"}

// allocators are the builds of each program. The last is compared with the others.
var allocators = []struct{ name, passes, library string }{
	{"glibc", "default", "-lc"},
	{"mimalloc", "default", "-lmimalloc"},
	{"pooled", "default,poolalloc", "-lc"},
}

// sample is one run of a program.
type sample struct {
	output string
	cpu    time.Duration
	peak   int // bytes
}

func measurePools() error {
	t := newTable(column{"Program", -14}, column{"glibc, ms", 9}, column{"mimalloc, ms", 12}, column{"pooled, ms", 10},
		column{"x glibc", 7}, column{"x mimalloc", 10}, column{"glibc, MB", 9}, column{"mimalloc, MB", 12}, column{"pooled, MB", 10})
	means := []float64{1, 1}
	for _, program := range poolPrograms {
		best, err := measurePoolProgram(program)
		if err != nil {
			return fmt.Errorf("%s: %w", program, err)
		}
		cells := append([]string{program}, names(best, func(s sample) string { return milliseconds(s.cpu) })...)
		for i := range means {
			gain := float64(best[i].cpu) / float64(best[len(means)].cpu)
			means[i] *= math.Pow(gain, 1/float64(len(poolPrograms)))
			cells = append(cells, figure(gain))
		}
		t.row(append(cells, names(best, func(s sample) string { return megabytes(s.peak) })...)...)
	}
	t.row("geometric mean", "", "", "", figure(means[0]), figure(means[1]), "", "", "")
	return nil
}

// measurePoolProgram returns the median run of each build. The builds take turns.
func measurePoolProgram(program string) ([]sample, error) {
	binaries, err := buildPoolProgram(program)
	if err != nil {
		return nil, err
	}
	samples := make([][]sample, len(binaries))
	for range *runs {
		for i, binary := range binaries {
			s, err := runPoolProgram(binary)
			if samples[i] = append(samples[i], s); err != nil {
				return nil, err
			}
			if s.output != samples[0][0].output {
				return nil, errors.New("the " + allocators[i].name + " build prints something else")
			}
		}
	}
	var medians []sample
	for _, all := range samples {
		slices.SortFunc(all, func(a, b sample) int { return int(a.cpu - b.cpu) })
		medians = append(medians, all[len(all)/2])
	}
	return medians, nil
}

func buildPoolProgram(program string) (binaries []string, err error) {
	module, err := runClang(nil, reference.EmitIR("bench/pools/"+program)...)
	if err = errors.Join(err, os.MkdirAll(cache, 0o755)); err != nil {
		return nil, err
	}
	for _, allocator := range allocators {
		result, err := optlet.Optimize(module, optlet.Options{Passes: allocator.passes})
		if err != nil {
			return nil, err
		}
		binary := filepath.Join(cache, program+"."+allocator.name)
		_, err = runClang([]byte(result.Output.String()),
			"-O2", "-xir", "-", "-xc", "bench/pools/peak.c", allocator.library, "-Wl,--as-needed", "-lstdc++", "-o", binary)
		if err != nil {
			return nil, fmt.Errorf("%w (for mimalloc on Debian: apt install libmimalloc-dev)", err)
		}
		binaries = append(binaries, binary)
	}
	return binaries, nil
}

func runClang(stdin []byte, args ...string) ([]byte, error) {
	path, err := reference.Clang.Find()
	if err != nil {
		return nil, err
	}
	command := exec.Command(path, args...)
	command.Stdin, command.Stderr = bytes.NewReader(stdin), os.Stderr
	return command.Output()
}

func runPoolProgram(binary string) (sample, error) {
	var report strings.Builder
	command := exec.Command(binary)
	command.Stderr = &report
	output, err := command.Output()
	if err != nil {
		return sample{}, err
	}
	kilobytes, err := strconv.Atoi(strings.TrimSpace(report.String()))
	return sample{string(output), command.ProcessState.UserTime() + command.ProcessState.SystemTime(), kilobytes << 10}, err
}
