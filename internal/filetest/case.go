// Package filetest runs text tests. Every .ll and .sil file in a testdata folder
// is one: its first comment lines name a pipeline and give a reason, and the file
// beside it with ".golden" added holds the result. docs/testing.md has the format.
package filetest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/optlet/optlet"
)

// Case is one text test.
type Case struct {
	Path    string
	Source  []byte
	Options optlet.Options
	// Dialect is the one that the file's extension names.
	Dialect string
	// Refused says that the source must be refused.
	Refused bool

	stats bool
	// The reasons for not asking the reference compiler, and for not running main.
	noReference, noRun string
}

// Cases reads every text test below a folder.
func Cases(root string) ([]Case, error) {
	paths, err := Find(root)
	var cases []Case
	for _, path := range paths {
		c, problem := Read(path)
		cases, err = append(cases, c), errors.Join(err, problem)
	}
	return cases, err
}

// Find lists the text tests below a folder, in order.
func Find(root string) (paths []string, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && (entry.Name() == "node_modules" || entry.Name()[0] == '.'):
			return filepath.SkipDir
		case !entry.IsDir() && dialectOf(path) != "" && filepath.Base(filepath.Dir(path)) == "testdata":
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

func dialectOf(path string) string {
	return map[string]string{".ll": "llvm", ".sil": "sil"}[filepath.Ext(path)]
}

// Read reads one text test.
func Read(path string) (Case, error) {
	c := Case{Path: path, Dialect: dialectOf(path), Options: optlet.Options{VerifyEach: true}}
	var err error
	if c.Source, err = os.ReadFile(path); err != nil {
		return c, err
	}
	if err = c.readHeader(); err != nil {
		return c, fmt.Errorf("%s: %w; see docs/testing.md", path, err)
	}
	return c, nil
}

func (c *Case) readHeader() error {
	marker, hasReason := map[string]string{"llvm": ";", "sil": "//"}[c.Dialect], false
	for line := range strings.Lines(strings.TrimPrefix(string(c.Source), "\ufeff")) {
		comment, isComment := strings.CutPrefix(line, marker)
		if !isComment {
			break
		}
		key, value, _ := strings.Cut(strings.TrimSpace(comment), ":")
		switch value = strings.TrimSpace(value); key {
		case "passes":
			c.Options.Passes = value
		case "options":
			if err := c.readOptions(value); err != nil {
				return err
			}
		case "no-reference":
			c.noReference = value
		case "no-run":
			c.noRun = value
		default:
			hasReason = hasReason || key != ""
		}
	}
	switch {
	case c.Options.Passes == "":
		return fmt.Errorf("the first comment lines must name a pipeline, as in %q", marker+" passes: mem2reg")
	case !hasReason:
		return errors.New("the first comment lines must say what the test is for")
	}
	return nil
}

func (c *Case) readOptions(list string) error {
	for option := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		switch option {
		case "remarks":
			c.Options.Remarks = true
		case "ignore-optnone":
			c.Options.IgnoreOptnone = true
		case "stats":
			c.stats = true
		case "refused":
			c.Refused = true
		default:
			return fmt.Errorf("unknown option %q: choose from remarks, stats, ignore-optnone and refused", option)
		}
	}
	return nil
}
