package main

import (
	"errors"
	"fmt"
	"log"
)

func measureSpeed() error {
	inputs, err := chosenInputs(func(r recipe) bool { return r.byDefault })
	if err != nil {
		return err
	}
	columns := []column{{"Input", -11}, {"Size", 8}, {"Job", -22}}
	var timers []timer
	for _, h := range hosts {
		if !wantedHosts.selects(h.name, true) {
			continue
		}
		timer, stop, err := h.start()
		if err != nil {
			log.Printf("leaving out %s: %v", h.name, err)
			continue
		}
		defer stop()
		columns, timers = append(columns, column{h.name, 9}), append(timers, timer)
	}

	fmt.Print("Milliseconds from text to text. The reference is opt-22 or sil-opt.\n\n")
	t := newTable(columns...)
	var failures error
	for _, in := range inputs {
		for _, j := range chosenJobs(in) {
			cells := []string{in.name(), byteSize(len(in.source)), j.title()}
			for _, s := range race(j, timers...) {
				cell, err := s.cell()
				cells, failures = append(cells, cell), errors.Join(failures, err)
			}
			t.row(cells...)
		}
	}
	return failures
}

func (s *series) cell() (string, error) {
	switch {
	case errors.Is(s.err, errNotItsJob):
		return none, nil
	case errors.Is(s.err, errTooSlow):
		return "> " + milliseconds(timeLimit), nil
	case s.err != nil:
		return "failed", s.err
	}
	return milliseconds(median(s.samples)), nil
}
