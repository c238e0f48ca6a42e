package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/internal/gen/build"
	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/markdown"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/tokens"
	"github.com/toolgen/toolgen/runtime/tool"
)

// describing returns a command that prints the tools and schema types, unless there is a mistake.
// It reads the model, since a Definition does not say which directives made it.
func describing(write func(io.Writer, []*model.Tool, []*model.Schema) error) func(context.Context, *invocation) (gen.Findings, error) {
	return func(ctx context.Context, in *invocation) (findings gen.Findings, err error) {
		var report diag.List
		packages, err := build.Packages(ctx, load.Config{Dir: in.config.Dir, Tags: in.config.Tags}, in.args, &report)
		for _, f := range report.Sorted() {
			findings = append(findings, gen.Finding{Pos: f.Pos, Rule: string(f.Rule), Severity: gen.Severity(f.Severity), Message: f.Message, Hint: f.Hint})
		}
		if err != nil || findings.Err() != nil {
			return findings, err
		}
		var all model.Package
		for _, pkg := range packages {
			all.Tools, all.Schemas = append(all.Tools, pkg.Tools...), append(all.Schemas, pkg.Schemas...)
		}
		return findings, write(in.stdout, all.Tools, all.Schemas)
	}
}

// column is one of list's. An optional one is shown only if some tool has a value for it.
type column struct {
	heading  string
	optional bool
	values   func(*model.Tool) []string
}

var columns = []column{
	{"HINTS", false, func(t *model.Tool) []string { return markdown.Hints(t.Definition) }},
	{"APPROVAL", false, func(t *model.Tool) []string {
		return slices.Concat(when(t.NeedsApproval, "yes"), when(!t.NeedsApproval && t.MayNeedApproval, "sometimes"))
	}},
	{"SCOPES", false, func(t *model.Tool) []string { return t.Scopes }},
	{"GROUPS", true, func(t *model.Tool) []string { return t.Groups }},
	{"USES", true, func(t *model.Tool) []string {
		return slices.Concat(
			when(t.DescriptionFile != "", "descriptionFile"), when(markdown.EnumSources(t.Args) != nil, "enumFrom"),
			when(t.Meta != "", "meta"), when(t.ResultFields != nil, "resultFields"),
			when(t.MayNeedApproval, "approvalWhen"), when(markdown.Validated(t) != nil, "validate"),
			when(markdown.Injected(t) != nil, "inject"), when(markdown.Secrets(t) != nil, "secret"),
			when(t.BoundValues != nil, "bound"), when(t.Preview != nil, "preview"),
			when(markdown.Unmarshaled(t) != nil, "fields"), when(markdown.Constants(t) != nil, "constants"),
		)
	}},
}

func when(condition bool, text string) []string {
	if condition {
		return []string{text}
	}
	return nil
}

func list(w io.Writer, tools []*model.Tool, schemas []*model.Schema) error {
	shown := slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return c.optional && !slices.ContainsFunc(tools, func(t *model.Tool) bool { return len(c.values(t)) > 0 })
	})
	table := newTable(w)
	row := func(first string, cell func(column) string, last string) {
		fmt.Fprint(table, first)
		for _, c := range shown {
			fmt.Fprint(table, "\t", cell(c))
		}
		fmt.Fprint(table, "\t", last, "\n")
	}
	size := func(definitions ...tool.Definition) string { return fmt.Sprint("~", tokens.Estimate(definitions...)) }
	blank := func(column) string { return "" }

	row("NAME", func(c column) string { return c.heading }, "TOKENS")
	var definitions []tool.Definition
	for _, t := range tools {
		definitions = append(definitions, t.Definition)
		row(t.Name, func(c column) string { return cmp.Or(strings.Join(c.values(t), ", "), "-") }, size(t.Definition))
	}
	for _, group := range tokens.Groups(definitions) {
		row(fmt.Sprintf("(%d in %s)", len(group.Tools), group.Name), blank, size(group.Tools...))
	}
	row(fmt.Sprintf("(%d in all)", len(tools)), blank, size(definitions...))
	for _, s := range schemas {
		row("schema "+s.Name, blank, size(s.Definition))
	}
	return table.Flush()
}

func docs(w io.Writer, tools []*model.Tool, schemas []*model.Schema) error {
	page, err := markdown.Reference(tools, schemas)
	if err == nil {
		_, err = io.WriteString(w, page)
	}
	return err
}
