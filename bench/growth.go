package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/optlet/optlet/internal/shapes"
)

const (
	// steepest is how many times the cost may grow when the input grows ten times.
	steepest = 15
	// A ratio between these may be noise, and is worth another run.
	unremarkable, hopeless = 13, 30
)

var (
	units   = flag.Int("units", 5000, "the smaller size of a shape in the growth table")
	meters  = flag.Int("meters", min(2, runtime.NumCPU()), "how many jobs of the growth table run at once")
	eachJob = flag.Bool("each", false, "give every job a row of the growth table, and not only the steepest on each shape")
)

// growth is what a job costs at the two sizes.
type growth struct {
	title        string
	small, large cost
}

func (g growth) slower() float64 { return float64(g.large.Time) / float64(g.small.Time) }

func (g growth) bigger() float64 { return float64(g.large.Memory) / float64(g.small.Memory) }

func (g growth) cells() []string {
	return []string{milliseconds(g.large.Time), figure(g.slower()), megabytes(g.large.Memory), figure(g.bigger())}
}

func measureGrowth() (failures error) {
	host, count, start := "Node", max(*meters, 1), startNodeMeter
	if slices.Contains(wantedHosts, "wazero") {
		host, count, start = "wazero", 1, func() (meter, error) { return new(wazeroMeter), nil }
	}
	idle := make(chan meter, count)
	for range cap(idle) {
		m, err := start()
		if err != nil {
			return err
		}
		defer m.stop()
		idle <- m
	}
	fmt.Printf("Milliseconds of CPU and megabytes in %s at %d units, and their ratios to those at %d.\n\n", host, 10**units, *units)
	figures := []column{{"Time", 5}, {"Ratio", 5}, {"Memory", 6}, {"Ratio", 5}}
	columns := append(figures, column{"Steepest in time", -20}, column{"Ratio", 5}, column{"Steepest in memory", -20}, column{"Ratio", 5})
	if *eachJob {
		columns = append([]column{{"Job", -20}}, figures...)
	}
	t := newTable(append([]column{{"Shape", -26}}, columns...)...)
	for _, shape := range shapes.All() {
		if !wantedInputs.selects(shape.Name, true) {
			continue
		}
		all, err := measureShape(shape, idle)
		if err != nil {
			log.Print(err)
			failures = errors.New("some jobs failed, or grew too fast")
		}
		if *eachJob {
			for _, g := range all {
				t.row(append([]string{shape.Name, g.title}, g.cells()...)...)
			}
		} else if len(all) > 0 {
			t.row(append([]string{shape.Name}, summarize(all)...)...)
		}
	}
	return failures
}

// summarize gives the figures of the chosen pipeline, and the highest ratios of any job.
func summarize(all []growth) []string {
	shown, slowest, biggest := all[0], all[0], all[0]
	for _, g := range all {
		if g.title == chosenPipeline() {
			shown = g
		}
		if g.slower() > slowest.slower() {
			slowest = g
		}
		if g.bigger() > biggest.bigger() {
			biggest = g
		}
	}
	return append(shown.cells(), slowest.title, figure(slowest.slower()), biggest.title, figure(biggest.bigger()))
}

// measureShape returns the jobs that it could measure, and an error if any failed or is too steep.
func measureShape(shape shapes.Shape, idle chan meter) ([]growth, error) {
	folder, err := os.MkdirTemp("", "optlet-bench")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // it is in the system's temporary folder
	smaller := &input{filepath.Join(folder, "smaller-"+shape.Name), shape.Text(*units)}
	larger := &input{filepath.Join(folder, "larger-"+shape.Name), shape.Text(10 * *units)}
	if err := errors.Join(os.WriteFile(smaller.path, smaller.source, 0o666), os.WriteFile(larger.path, larger.source, 0o666)); err != nil {
		return nil, err
	}
	jobs := chosenJobs(smaller)
	all, failures := make([]growth, len(jobs)), make([]error, len(jobs))
	var running sync.WaitGroup
	for i, j := range jobs {
		m, name := <-idle, j.title()+" on "+shape.Name
		running.Add(1)
		go func() {
			defer running.Done()
			g, err := measureJob(m, name, j, smaller, larger)
			if idle <- m; err != nil {
				failures[i] = fmt.Errorf("%s: %w", name, err)
			} else if all[i] = g; max(g.slower(), g.bigger()) > steepest {
				failures[i] = fmt.Errorf("%s grows %s times in time and %s in memory", name, figure(g.slower()), figure(g.bigger()))
			}
		}()
	}
	running.Wait()
	return slices.DeleteFunc(all, func(g growth) bool { return g.title == "" }), errors.Join(failures...)
}

// measureJob takes the memory after the first call on a new instance, and the least
// time of the later ones: those do not wait for the host to grow that memory.
// The sizes take turns, so that a slow moment of the machine's does not fall on only one.
func measureJob(m meter, name string, j job, smaller, larger *input) (g growth, err error) {
	call := func(in *input) (c cost) {
		if err == nil {
			j.input = in
			c, err = m.call(name, j)
		}
		return c
	}
	if g.title, g.small = j.title(), call(smaller); g.small.Time > timeLimit/4 {
		return g, fmt.Errorf("it takes %s ms at the smaller size", milliseconds(g.small.Time))
	}
	g.large = call(larger)
	g.small.Time, g.large.Time = time.Hour, time.Hour
	for run := 0; run < *runs && err == nil && (run == 0 || g.slower() > unremarkable && g.slower() < hopeless); run++ {
		g.small.Time = min(g.small.Time, call(smaller).Time, call(smaller).Time)
		g.large.Time = min(g.large.Time, call(larger).Time)
	}
	return g, err
}
