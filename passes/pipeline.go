package passes

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// MaxSteps is the longest pipeline, once names such as default are expanded.
const MaxSteps = 256

// Pipeline is a list of passes that all serve one dialect.
type Pipeline struct {
	Dialect Dialect
	Steps   []*Pass
}

// ParsePipeline reads a comma-separated list in opt's syntax. Blank text means
// the default pipeline.
func ParsePipeline(text string, dialect Dialect) (Pipeline, error) {
	if strings.TrimSpace(text) == "" {
		text = "default"
	}
	p := Pipeline{Dialect: dialect}
	return p, p.parse(text)
}

func (p *Pipeline) parse(text string) error {
	depth := 0
	for item := range strings.SplitSeq(text, ",") {
		for {
			wrapper, inside, found := strings.Cut(item, "(")
			if !found {
				break
			}
			if wrapper = strings.TrimSpace(wrapper); wrapper != "function" && wrapper != "module" {
				return errors.New("unknown pipeline wrapper " + strconv.Quote(wrapper) + "; use function(...) or module(...)")
			}
			item, depth = inside, depth+1
		}
		name := strings.TrimRight(item, ") \t\r\n")
		if depth -= strings.Count(item[len(name):], ")"); depth < 0 {
			break
		}
		if err := p.add(strings.TrimSpace(name)); err != nil {
			return err
		}
	}
	if depth != 0 {
		return errors.New("unbalanced parentheses in the pipeline " + strconv.Quote(text))
	}
	return nil
}

func (p *Pipeline) add(name string) error {
	base, parameters, _ := strings.Cut(name, "<")
	index := slices.IndexFunc(Table, func(row *Pass) bool {
		return row.Name == name || slices.Contains(row.Aliases, name) ||
			row.configure != nil && row.Name == base && strings.HasSuffix(parameters, ">")
	})
	switch {
	case name == "":
		return errors.New("the pipeline has an empty pass name")
	case index < 0:
		var names []string
		for _, row := range Table {
			if row.configure == nil && (row.Name == base || slices.Contains(row.Aliases, base)) {
				return errors.New("the pass " + strconv.Quote(base) + " takes no parameters")
			}
			names = append(names, row.Name)
		}
		return Unknown("pass", name, names)
	}
	row := Table[index]
	if !row.Serves(p.Dialect) {
		return errors.New("the pass " + strconv.Quote(name) + " does not work on " + dialects[p.Dialect].title)
	}
	if expansion := row.pipelines[p.Dialect]; expansion != "" {
		return p.parse(expansion)
	}
	if row.configure != nil {
		whole, err := row.configure(strings.Fields(strings.ReplaceAll(strings.TrimSuffix(parameters, ">"), ";", " ")))
		if err != nil {
			return err
		}
		row = &Pass{Name: name, whole: whole}
	}
	if p.Steps = append(p.Steps, row); len(p.Steps) > MaxSteps {
		return errors.New("the pipeline is too long: the limit is " + strconv.Itoa(MaxSteps) + " passes")
	}
	return nil
}

// Unknown is the error for a name that is not among the known ones. It gives
// the nearest, and the list.
func Unknown(kind, name string, known []string) error {
	nearest := slices.MinFunc(known, func(a, b string) int { return editDistance(name, a) - editDistance(name, b) })
	const longestList = 40
	list := strings.Join(known[:min(len(known), longestList)], ", ")
	if len(known) > longestList {
		list += ", ..."
	}
	return errors.New("unknown " + kind + " " + strconv.Quote(name) + "; did you mean " + strconv.Quote(nearest) + "? Choose from: " + list)
}

// editDistance is Levenshtein's, over the start of long names.
func editDistance(a, b string) int {
	const longest = 64
	a, b = strings.ToLower(a[:min(len(a), longest)]), strings.ToLower(b[:min(len(b), longest)])
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
