package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/internal/gen/markdown"
	"github.com/toolgen/toolgen/internal/gen/tokens"
	"github.com/toolgen/toolgen/runtime/provider"
)

func generate(ctx context.Context, in *invocation) (gen.Findings, error) {
	files, findings, err := gen.Generate(ctx, in.config, in.args...)
	if err != nil {
		return nil, err
	}
	return findings, writeFiles(files)
}

func check(ctx context.Context, in *invocation) (gen.Findings, error) {
	return gen.Check(ctx, in.config, in.args...)
}

func diff(ctx context.Context, in *invocation) (gen.Findings, error) {
	if len(in.args) == 0 {
		return nil, errors.New("diff needs the file to compare with; save one with `toolgen schema -format lock > tools.lock.json`")
	}
	return gen.Diff(ctx, in.config, in.args[0], in.args[1:]...)
}

// lockFormat is the one -format that is no provider's.
const lockFormat = "lock"

func schema(ctx context.Context, in *invocation) (gen.Findings, error) {
	if in.format == lockFormat {
		file, findings, err := gen.Lock(ctx, in.config, in.args...)
		if err == nil {
			_, err = in.stdout.Write(file)
		}
		return findings, err
	}
	format := provider.Format(in.format)
	in.config.Providers = []provider.Format{format}
	definitions, findings, err := gen.Definitions(ctx, in.config, in.args...)
	if err != nil || findings.Err() != nil {
		return findings, err
	}
	shaped, err := provider.Definitions(format, definitions)
	if err != nil {
		return nil, err
	}
	return findings, printJSON(in.stdout, shaped)
}

// printJSON prints a list, as [] if it is empty.
func printJSON[T any](w io.Writer, list []T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(append([]T{}, list...))
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func list(ctx context.Context, in *invocation) (gen.Findings, error) {
	definitions, findings, err := gen.Definitions(ctx, in.config, in.args...)
	if err != nil || findings.Err() != nil {
		return findings, err
	}
	table := newTable(in.stdout)
	fmt.Fprintln(table, "NAME\tHINTS\tAPPROVAL\tSCOPES\tTOKENS")
	for _, d := range definitions {
		approval := "-"
		if d.NeedsApproval {
			approval = "yes"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t~%d\n", d.Name, cmp.Or(strings.Join(markdown.Hints(d), ", "), "-"),
			approval, cmp.Or(strings.Join(d.Scopes, ", "), "-"), tokens.Estimate(d))
	}
	fmt.Fprintf(table, "(%d in all)\t\t\t\t~%d\n", len(definitions), tokens.Estimate(definitions...))
	return findings, table.Flush()
}

func docs(ctx context.Context, in *invocation) (gen.Findings, error) {
	definitions, findings, err := gen.Definitions(ctx, in.config, in.args...)
	if err != nil || findings.Err() != nil {
		return findings, err
	}
	page, err := markdown.Reference(definitions)
	if err == nil {
		_, err = io.WriteString(in.stdout, page)
	}
	return findings, err
}

func version(_ context.Context, in *invocation) (gen.Findings, error) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return nil, errors.New("this binary has no version in it")
	}
	_, err := fmt.Fprintf(in.stdout, "toolgen %s, built with %s\n", cmp.Or(info.Main.Version, "(devel)"), info.GoVersion)
	return nil, err
}
