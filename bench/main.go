// Command bench measures optlet in each of its hosts, beside opt-22 and sil-opt,
// and prints Markdown tables. `make bench` runs it in the repository's root;
// docs/testing.md gives the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

// section prints one table, or a few.
type section struct {
	name, title string
	run         func() error
	// onRequest keeps a slow section out of the default run.
	onRequest bool
}

var sections = []section{
	{name: "speed", title: "Speed", run: measureSpeed},
	{name: "start", title: "Start-up and the edge", run: measureStart},
	{name: "memory", title: "Memory", run: measureMemory},
	{name: "growth", title: "Growth", run: measureGrowth, onRequest: true},
	{name: "pools", title: "Pool allocation", run: measurePools},
}

// list is a flag that may be repeated.
type list []string

func (l *list) String() string { return strings.Join(*l, " ") }

func (l *list) Set(value string) error {
	*l = append(*l, value)
	return nil
}

// selects reports whether a name is asked for: by itself, by "all", or by default.
func (l list) selects(name string, byDefault bool) bool {
	return len(l) == 0 && byDefault || slices.Contains(l, name) || slices.Contains(l, "all")
}

var (
	wantedSections, wantedInputs, wantedHosts, wantedPipelines, wantedViews list

	runs         = flag.Int("runs", 3, "samples for each figure")
	everyReports = flag.Bool("reports", false, "time every pipeline with remarks and with a trace, and not only default")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	sectionNames := names(sections, func(s section) string { return s.name })
	hostNames := names(hosts, func(h host) string { return h.name })
	flag.Var(&wantedSections, "section", "a `table` to print: "+strings.Join(sectionNames, ", ")+", or all")
	flag.Var(&wantedHosts, "host", "a `column` of the speed table: "+strings.Join(hostNames, ", ")+"; growth is measured in node, or else in wazero")
	flag.Var(&wantedInputs, "input", "a `file`, or one of: "+strings.Join(names(recipes, func(r recipe) string { return r.name }), ", ")+", all")
	flag.Var(&wantedPipelines, "passes", "a `pipeline` to time (default: each pass and view)")
	flag.Var(&wantedViews, "view", "a `view` to time")
	flag.Parse()
	for _, name := range slices.Concat(unknown(wantedSections, sectionNames), unknown(wantedHosts, hostNames), flag.Args()) {
		log.Fatalf("unknown name %q; see -help", name)
	}
	if *runs < 1 {
		log.Fatal("-runs must be at least 1")
	}
	failed := false
	for _, s := range sections {
		if wantedSections.selects(s.name, !s.onRequest) {
			fmt.Printf("## %s\n\n", s.title)
			if err := s.run(); err != nil {
				log.Print(err)
				failed = true
			}
			fmt.Println()
		}
	}
	if failed {
		os.Exit(1)
	}
}

func names[T any](rows []T, name func(T) string) (all []string) {
	for _, row := range rows {
		all = append(all, name(row))
	}
	return all
}

func unknown(wanted list, known []string) []string {
	return slices.DeleteFunc(slices.Clone(wanted), func(name string) bool { return name == "all" || slices.Contains(known, name) })
}
