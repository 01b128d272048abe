package command

import (
	"errors"
	"strconv"
	"strings"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/passes"
)

// Standard is the path of standard input or standard output.
const Standard = "-"

// Command is a call of optlet, as its arguments describe it.
type Command struct {
	// Input and Output are paths, or Standard.
	Input, Output string

	options                    optlet.Options
	done, missed               pattern
	stats, textual             bool
	help, version, printPasses bool
}

// flag is one row of the help. A flag sets either a switch or a value.
type flag struct {
	name, operand, summary string
	toggle                 *bool
	set                    func(value string) error
	// implied, if there is one, is the value of the flag when no "=" follows it.
	implied string
}

func (c *Command) flags() []flag {
	return []flag{
		{name: "passes", operand: "=LIST", summary: "The pipeline, such as mem2reg,verify (default: default)", set: store(&c.options.Passes)},
		{name: "o", operand: " FILE", summary: "Write to FILE, which is replaced only on success", set: store(&c.Output)},
		{name: "S", summary: "Write text, as optlet always does", toggle: &c.textual},
		{name: "disable-output", summary: "Write no IR", toggle: &c.options.DisableOutput},
		{name: "dialect", operand: "=NAME", summary: "Read llvm or sil (default: recognized from the text)", set: store(&c.options.Dialect)},
		{name: "ignore-optnone", summary: "Also optimize functions that are marked optnone", toggle: &c.options.IgnoreOptnone},
		{name: "verify-each", summary: "Check the IR after every pass", toggle: &c.options.VerifyEach},
		{name: "print-changed", summary: "Show a function after each pass that changed it", toggle: &c.options.Trace},
		{name: "pass-remarks", operand: "[=PATTERN]", summary: "Say what the matching passes did", set: c.done.compile, implied: ".*"},
		{name: "pass-remarks-missed", operand: "[=PATTERN]", summary: "Say what they left, and why", set: c.missed.compile, implied: ".*"},
		{name: "stats", summary: "Count what each pass did", toggle: &c.stats},
		{name: "time-passes", summary: "Time each stage", toggle: &c.options.TimePasses},
		{name: "threads", operand: "=N", summary: "Work on at most N functions at once (default: all cores)", set: c.setThreads},
		{name: "print-passes", summary: "List the passes", toggle: &c.printPasses},
		{name: "help", summary: "Show this help", toggle: &c.help},
		{name: "version", summary: "Show the version", toggle: &c.version},
	}
}

func store(field *string) func(string) error {
	return func(value string) error {
		*field = value
		return nil
	}
}

func (c *Command) setThreads(value string) (err error) {
	if c.options.Threads, err = strconv.Atoi(value); err != nil || c.options.Threads < 1 {
		return errors.New("expected a positive number, not " + strconv.Quote(value))
	}
	return nil
}

// Parse reads the arguments that follow the program's name. If they need no
// input, as with -help or a wrong call, it returns an outcome and no command.
func Parse(args []string) (*Command, *Outcome) {
	c := &Command{Output: Standard}
	switch err := c.parse(args); {
	case err != nil:
		return nil, wrongCall(err)
	case c.help:
		return nil, &Outcome{Stdout: c.describeFlags()}
	case c.version:
		return nil, &Outcome{Stdout: []byte("optlet " + optlet.Version + "\n")}
	case c.printPasses:
		return nil, &Outcome{Stdout: describePasses()}
	}
	if c.Output == "/dev/stdout" {
		c.Output = Standard // it may stand for a regular file, which must not be replaced
	}
	c.options.Remarks = c.done != nil || c.missed != nil
	return c, nil
}

func (c *Command) parse(args []string) (err error) {
	flags := c.flags()
	var files []string
	for len(args) > 0 && err == nil {
		switch arg := args[0]; {
		case arg == "--":
			files, args = append(files, args[1:]...), nil
		case arg == Standard || !strings.HasPrefix(arg, "-"):
			files, args = append(files, arg), args[1:]
		default:
			args, err = parseFlag(flags, args)
		}
	}
	c.Input = append(files, Standard)[0]
	switch {
	case err != nil:
		return err
	case len(files) > 1:
		return errors.New("expected one input file, not " + strconv.Quote(files[0]) + " and " + strconv.Quote(files[1]))
	case c.Input == "" || c.Output == "":
		return errors.New("a file name is empty")
	}
	return nil
}

// parseFlag applies the flag that starts args, and returns the arguments after it.
func parseFlag(flags []flag, args []string) (rest []string, err error) {
	name, value, hasValue := strings.Cut(strings.TrimPrefix(args[0][1:], "-"), "=")
	f, err := findFlag(flags, name)
	if err != nil {
		return nil, err
	}
	rest = args[1:]
	switch {
	case f.toggle != nil && !hasValue:
		*f.toggle = true
	case f.toggle != nil:
		if *f.toggle, err = strconv.ParseBool(value); err != nil {
			err = errors.New("expected true or false, not " + strconv.Quote(value))
		}
	case hasValue:
		err = f.set(value)
	case f.implied != "":
		err = f.set(f.implied)
	case len(rest) > 0:
		err, rest = f.set(rest[0]), rest[1:]
	default:
		err = errors.New("expected a value")
	}
	if err != nil {
		return nil, errors.New("-" + f.name + ": " + err.Error())
	}
	return rest, nil
}

func findFlag(flags []flag, name string) (*flag, error) {
	switch name {
	case "h":
		name = "help"
	case "p":
		name = "passes"
	}
	var known []string
	for i := range flags {
		if flags[i].name == name {
			return &flags[i], nil
		}
		known = append(known, "-"+flags[i].name)
	}
	for _, pass := range optlet.Passes() {
		for _, passName := range append(pass.Aliases, pass.Name) {
			if passName == name {
				return nil, errors.New(name + " is a pass, not a flag; write -passes=" + name)
			}
		}
	}
	return nil, passes.Unknown("flag", "-"+name, known)
}

func (c *Command) describeFlags() []byte {
	out := []byte("Usage: optlet [flags] [FILE|-]\n\n" +
		"Optimizes LLVM IR or Swift SIL, from text to text. Flags take one dash or two.\n" +
		"Messages and reports go to standard error.\n\n")
	for _, f := range c.flags() {
		out = appendRow(out, "-"+f.name+f.operand, f.summary)
	}
	return append(out, "\nExits with 0 on success, 1 for bad input or a file error, 2 for a wrong call,\nand 3 for an internal error.\n"...)
}

func describePasses() (out []byte) {
	for _, pass := range optlet.Passes() {
		names := strings.Join(append([]string{pass.Name}, pass.Aliases...), ", ")
		out = appendRow(out, names, pass.Description+" ("+strings.Join(pass.Dialects, ", ")+")")
	}
	return out
}

func appendRow(out []byte, term, description string) []byte {
	const termWidth = 30
	return append(out, "  "+term+spaces(termWidth-len(term))+"  "+description+"\n"...)
}

func spaces(count int) string { return strings.Repeat(" ", max(count, 0)) }
