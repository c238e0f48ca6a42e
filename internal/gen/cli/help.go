package cli

import (
	"context"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/rt/format"
	"github.com/toolgen/toolgen/internal/rt/suggest"
)

func help(_ context.Context, in *invocation) (gen.Findings, error) {
	table := newTable(in.stdout)
	topic := strings.Join(in.args, " ")
	switch c, isCommand := findCommand(topic); {
	case topic == "":
		overview(table)
	case topic == "directives":
		directives(table)
	case topic == "rules":
		rules(table)
	case isCommand:
		fmt.Fprintf(table, "toolgen %s: %s.\n\nUsage: %s\n\n", c.name, c.summary, strings.TrimSpace("toolgen "+c.name+" "+c.args))
		for _, name := range c.flags {
			value, usage := flag.UnquoteUsage(in.flagSet().Lookup(name))
			fmt.Fprintf(table, "  -%s %s\t%s\n", name, value, usage)
		}
	default:
		topics := append(commandNames(), "directives", "rules")
		if near := suggest.Nearest(topic, topics); near != nil {
			return nil, fmt.Errorf("no help on %q; did you mean %q?", topic, near[0])
		}
		return nil, fmt.Errorf("no help on %q; the topics are %s", topic, strings.Join(topics, ", "))
	}
	return nil, table.Flush()
}

func overview(w io.Writer) {
	fmt.Fprint(w, "toolgen turns Go functions with //tool: comments into tools for language models.\n\nUsage: toolgen [COMMAND] [flags] [packages]\n\n")
	for _, c := range commands() {
		fmt.Fprintf(w, "  %s %s\t%s\n", c.name, c.args, c.summary)
	}
	fmt.Fprint(w, "\nPackages are named as for the go command, and default to \".\".\nExit status: 0 clean, 1 findings, 2 could not run.\n")
}

func directives(w io.Writer) {
	fmt.Fprintf(w, "Write one directive a line, as %sNAME with no spaces, in the declaration's comment.\n", directive.Prefix)
	var site directive.Site
	for _, spec := range directive.Table {
		if spec.Sites != site {
			site = spec.Sites
			fmt.Fprintf(w, "\nOn: %s\n", site)
		}
		fmt.Fprintf(w, "  %s\t%s\n", spec.Usage(), spec.Meaning)
	}
	fmt.Fprintf(w, "\nEnforced formats: %s.\n", strings.Join(format.Names(), ", "))
}

func rules(w io.Writer) {
	headings := map[diag.Class]string{
		diag.Mistake: "Mistakes, which stop generating:",
		diag.Gate:    "\nGates of check, schema and diff:",
		diag.Lint:    "\nLint, which never stops generating, and which //tool:nolint RULE silences:",
	}
	var class diag.Class
	for _, info := range diag.Rules {
		if info.Class != class {
			class = info.Class
			fmt.Fprintln(w, headings[class])
		}
		severity := string(info.Severity)
		if info.Severity == diag.Warning && !info.Rule.FailsStrict() {
			severity += "*"
		}
		fmt.Fprintf(w, "  %s\t%s\t%s\n", info.Rule, severity, info.Summary)
	}
	fmt.Fprintln(w, "\nA warning fails check -strict. One marked * fails only check -strict=all.")
}
