package main

import (
	"errors"
	"flag"
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/optlet/optlet/internal/shapes"
)

// steepest is how many times the cost may grow when the input grows ten times.
const steepest = 15

var units = flag.Int("units", 5000, "the smaller size of a shape in the growth table")

// cost is what a job takes in WebAssembly.
type cost struct {
	time   time.Duration
	memory int
}

// peak is the highest ratio of one job, and the shape that gave it.
type peak struct {
	ratio float64
	shape string
}

func (p *peak) raise(ratio float64, shape string) {
	if ratio > p.ratio {
		*p = peak{ratio, shape}
	}
}

func measureGrowth() error {
	fmt.Printf("Milliseconds of CPU and megabytes in wazero at %d units, and their ratios to those at %d.\n\n", 10**units, *units)
	t := newTable(column{"Shape", -22}, column{"Job", -22}, column{"Time", 6}, column{"Ratio", 5}, column{"Memory", 6}, column{"Ratio", 5})
	var (
		titles   []string
		peaks    = map[string]*[2]peak{}
		failures error
	)
	for _, shape := range shapes.All() {
		if !wantedInputs.selects(shape.Name, true) {
			continue
		}
		smaller, larger := &input{shape.Name, shape.Text(*units)}, &input{shape.Name, shape.Text(10 * *units)}
		for _, j := range chosenJobs(smaller) {
			small, large, err := costsAt(j, smaller, larger)
			if err != nil {
				t.row(shape.Name, j.title(), "failed", none, none, none)
				failures = errors.Join(failures, fmt.Errorf("%s on %s: %w", j.title(), shape.Name, err))
				continue
			}
			slower, bigger := float64(large.time)/float64(small.time), float64(large.memory)/float64(small.memory)
			t.row(shape.Name, j.title(), milliseconds(large.time), figure(slower), megabytes(large.memory), figure(bigger))
			if max(slower, bigger) > steepest {
				failures = errors.Join(failures, fmt.Errorf("%s on %s grows more than %d times", j.title(), shape.Name, steepest))
			}
			if !slices.Contains(titles, j.title()) {
				titles, peaks[j.title()] = append(titles, j.title()), new([2]peak)
			}
			peaks[j.title()][0].raise(slower, shape.Name)
			peaks[j.title()][1].raise(bigger, shape.Name)
		}
	}
	fmt.Print("\nThe highest ratios of each job.\n\n")
	t = newTable(column{"Job", -22}, column{"Time", 5}, column{"On", -22}, column{"Memory", 6}, column{"On", -22})
	for _, title := range titles {
		slower, bigger := peaks[title][0], peaks[title][1]
		t.row(title, figure(slower.ratio), slower.shape, figure(bigger.ratio), bigger.shape)
	}
	return failures
}

// costsAt does not start the larger job if it could not end in minutes.
func costsAt(j job, smaller, larger *input) (small, large cost, err error) {
	j.input = smaller
	if small, err = costOf(j); err == nil && small.time > timeLimit/2 {
		err = fmt.Errorf("it takes %s ms at the smaller size", milliseconds(small.time))
	}
	if j.input = larger; err == nil {
		large, err = costOf(j)
	}
	return small, large, err
}

// costOf takes the memory after the first call on a new instance, and the least
// time of the later ones: those do not wait for the host to grow that memory.
func costOf(j job) (least cost, err error) {
	instance, err := newInstance()
	if err != nil {
		return least, err
	}
	defer instance.Close()
	if err = callInstance(instance, j); err != nil {
		return least, err
	}
	least = cost{time.Hour, instance.MemorySize()}
	runtime.GC()
	for run := 0; run < *runs && err == nil; run++ {
		start := processTime()
		err = callInstance(instance, j)
		least.time = min(least.time, processTime()-start)
	}
	return least, err
}

func processTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
