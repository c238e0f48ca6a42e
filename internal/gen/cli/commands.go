package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"text/tabwriter"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/runtime/provider"
)

func generate(ctx context.Context, in *invocation) (gen.Findings, error) {
	files, findings, err := gen.Generate(ctx, in.config, in.args...)
	in.files = files
	return findings, err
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

// lockFormat is the one -format that is not a provider's.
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

func version(_ context.Context, in *invocation) (gen.Findings, error) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return nil, errors.New("this binary has no version in it")
	}
	_, err := fmt.Fprintf(in.stdout, "toolgen %s, built with %s\n", cmp.Or(info.Main.Version, "(devel)"), info.GoVersion)
	return nil, err
}
