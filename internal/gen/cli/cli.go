// Package cli is the toolgen command: flags, printing and exit status.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/internal/rt/suggest"
	"github.com/toolgen/toolgen/runtime/provider"
)

// The exit statuses.
const (
	exitClean     = 0
	exitFindings  = 1
	exitCannotRun = 2
)

// invocation is one run of a command.
type invocation struct {
	stdout, stderr io.Writer
	args           []string // those that are not flags
	config         gen.Config
	format         string     // of definitions
	report         string     // of findings
	files          []gen.File // to write once the command has finished
}

type command struct {
	name, args, summary string
	flags               []string
	run                 func(context.Context, *invocation) (gen.Findings, error)
}

func commands() []command {
	return []command{
		{"generate", "[packages]", "write each package's tools_gen.go; this is the default", []string{"tags"}, generate},
		{
			"check", "[packages]", "write nothing; fail on a stale file, a mistake or a lint error",
			[]string{"tags", "strict", "max-tokens", "provider", "report"}, check,
		},
		{"schema", "[packages]", "print the definitions as JSON, in a provider's format or as a lock file", []string{"tags", "format"}, schema},
		{"diff", "BASE.json [packages | SERVED.json]", "compare with a lock file or a saved schema; fail on a breaking change", []string{"tags", "report"}, diff},
		{"list", "[packages]", "print a table of the tools", []string{"tags"}, describing(list)},
		{"docs", "[packages]", "print a Markdown reference of the tools", []string{"tags"}, describing(docs)},
		{"help", "[COMMAND | directives | rules]", "print help", nil, help},
		{"version", "", "print the version", nil, version},
	}
}

func findCommand(name string) (command, bool) {
	i := slices.IndexFunc(commands(), func(c command) bool { return c.name == name })
	return commands()[max(i, 0)], i >= 0
}

func commandNames() (names []string) {
	for _, c := range commands() {
		names = append(names, c.name)
	}
	return names
}

// Run runs the command line, without the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	in := &invocation{stdout: stdout, stderr: stderr, format: string(provider.MCP), report: "text"}
	c, err := in.parse(args)
	var findings gen.Findings
	if err == nil {
		findings, err = in.execute(ctx, c)
	}
	if err == nil {
		err = in.print(findings)
	}
	switch {
	case err != nil:
		fmt.Fprintln(stderr, "toolgen:", err)
		return exitCannotRun
	case findings.Err() != nil:
		return exitFindings
	}
	return exitClean
}

// parse takes the command and its flags from anywhere among the arguments.
func (in *invocation) parse(args []string) (command, error) {
	all := in.flagSet()
	wantsVersion := all.Bool("version", false, "")
	wantsHelp := false
	for len(args) > 0 && !wantsHelp {
		err := all.Parse(args)
		if wantsHelp = errors.Is(err, flag.ErrHelp); err != nil && !wantsHelp {
			return command{}, flagError(err, all)
		}
		if args = all.Args(); len(args) > 0 {
			in.args, args = append(in.args, args[0]), args[1:]
		}
	}
	first := append(slices.Clone(in.args), "")[0]
	c, named := findCommand(first)
	switch {
	case wantsHelp && named:
		in.args = nil
		return in.parse([]string{"help", first})
	case wantsHelp:
		in.args = nil
		return in.parse([]string{"help"})
	case *wantsVersion:
		in.args = nil
		return in.parse([]string{"version"})
	case named:
		in.args = in.args[1:]
	case first != "" && !strings.ContainsAny(first, `./\`):
		return c, unknownCommand(first)
	}
	var err error
	all.Visit(func(f *flag.Flag) {
		if !slices.Contains(c.flags, f.Name) {
			err = fmt.Errorf("%s takes no -%s, only -%s", c.name, f.Name, strings.Join(c.flags, ", -"))
			if c.flags == nil {
				err = fmt.Errorf("%s takes no flags", c.name)
			}
		}
	})
	return c, err
}

// unknownCommand explains a first argument that is one bare word. To name such a package, say "generate" first.
func unknownCommand(word string) error {
	if info, err := os.Stat(word); err == nil && info.IsDir() {
		return fmt.Errorf("unknown command %q; for the package in that folder, write ./%[1]s", word)
	}
	if near := suggest.Nearest(word, commandNames()); near != nil {
		return fmt.Errorf("unknown command %q; did you mean %q?", word, near[0])
	}
	return fmt.Errorf("unknown command %q; the commands are %s", word, strings.Join(commandNames(), ", "))
}

func flagError(err error, all *flag.FlagSet) error {
	var names []string
	all.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	if typed, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
		if near := suggest.Nearest(typed, names); near != nil {
			return fmt.Errorf("unknown flag -%s; did you mean -%s?", typed, near[0])
		}
	}
	return fmt.Errorf("%w; see `toolgen help`", err)
}

func commaList(value string) []string {
	return strings.FieldsFunc(value, func(c rune) bool { return c == ',' || c == ' ' })
}

func (in *invocation) addBudgets(value string) error {
	for budget := range strings.SplitSeq(value, ",") {
		at := strings.LastIndex(budget, "=")
		n, err := strconv.ParseInt(budget[at+1:], 0, strconv.IntSize)
		switch {
		case err != nil:
			return errors.New("write a number, or GROUP=NUMBER")
		case at < 0:
			in.config.MaxTokens = int(n)
		case in.config.MaxGroupTokens == nil:
			in.config.MaxGroupTokens = map[string]int{budget[:at]: int(n)}
		default:
			in.config.MaxGroupTokens[budget[:at]] = int(n)
		}
	}
	return nil
}

func (in *invocation) flagSet() *flag.FlagSet {
	var formats []string
	for _, format := range provider.Formats() {
		formats = append(formats, string(format))
	}
	oneOf := func(value string, allowed []string) error {
		if !slices.Contains(allowed, value) {
			return fmt.Errorf("choose from %s", strings.Join(allowed, ", "))
		}
		return nil
	}
	set := flag.NewFlagSet("toolgen", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.Func("tags", "build `TAGS`, separated by commas", func(value string) error {
		in.config.Tags = append(in.config.Tags, commaList(value)...)
		return nil
	})
	set.BoolFunc("strict", "fail on warnings too; -strict=all includes the rules that \"toolgen help rules\" marks with *", func(value string) (err error) {
		if in.config.StrictAll = value == "all"; in.config.StrictAll {
			return nil
		}
		if in.config.Strict, err = strconv.ParseBool(value); err != nil {
			return errors.New("write -strict or -strict=all")
		}
		return nil
	})
	set.Func("max-tokens", "fail if the definitions take more than about `N` tokens; GROUP=N, after a comma or alone, is for one group", in.addBudgets)
	set.Func("provider", "fail on what these `FORMATS`, separated by commas, cannot express: "+strings.Join(formats, ", "), func(value string) error {
		for _, name := range commaList(value) {
			if err := oneOf(name, formats); err != nil {
				return err
			}
			in.config.Providers = append(in.config.Providers, provider.Format(name))
		}
		return nil
	})
	set.Func("format", "the `FORMAT`, mcp by default: "+strings.Join(formats, ", ")+", or lock", func(value string) error {
		in.format = value
		return oneOf(value, append(slices.Clone(formats), lockFormat))
	})
	set.Func("report", "print findings in this `STYLE`: text (standard error), or json or github (standard output)", func(value string) error {
		in.report = value
		return oneOf(value, []string{"text", "json", "github"})
	})
	return set
}
