package filetest

import (
	"slices"

	"github.com/optlet/optlet"
)

// PassNames lists the passes that serve a dialect, so that a test covers new ones.
func PassNames(dialect string) []string {
	var names []string
	for _, p := range optlet.Passes() {
		if slices.Contains(p.Dialects, dialect) {
			names = append(names, p.Name)
		}
	}
	return names
}

// Pipelines lists each pass alone and after mem2reg, which gives most of them their work.
func Pipelines(dialect string) []string {
	var pipelines []string
	for _, name := range PassNames(dialect) {
		pipelines = append(pipelines, name, "mem2reg,"+name)
	}
	return pipelines
}
