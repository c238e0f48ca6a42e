// Package gen is the generator as a library: packages in, files and findings out. It writes nothing.
//
// Each function takes package patterns as the go command does, "." by default.
// What is wrong with the tools comes back as [Findings]. An error means that the
// function could not run, as when no package matches.
package gen

import (
	"context"
	"fmt"
	"go/types"
	"os"

	"github.com/toolgen/toolgen/internal/gen/bodies"
	"github.com/toolgen/toolgen/internal/gen/lint"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Config says how to find packages, and what to check them against. The zero Config is the command's default.
type Config struct {
	Dir  string   // where patterns are resolved; "" is the current directory
	Tags []string // build tags

	// Strict turns warnings into errors, like -strict. It leaves those of the rules that
	// `toolgen help rules` marks with *, which is where later releases add theirs.
	Strict bool
	// StrictAll turns every warning into an error, like -strict=all.
	StrictAll bool

	// These are for [Check] and [Definitions], and take the tools of all the packages as one set.
	MaxTokens      int               // the budget for the definitions' estimated size; 0 for none
	MaxGroupTokens map[string]int    // the same for the tools of each group named; the function fails if one has no tools
	Providers      []provider.Format // the formats that must be able to express the tools
}

// File is a file that generating writes or removes.
type File struct {
	Path    string
	Content []byte // nil if the file is left over, and is to be removed
}

// Generate returns the files that the packages should have, whether or not they
// have them already. If any finding is an error there are no files.
func Generate(ctx context.Context, config Config, patterns ...string) ([]File, Findings, error) {
	p, err := open(ctx, config, patterns)
	if err != nil {
		return nil, nil, err
	}
	files, err := p.files()
	if err != nil {
		return nil, nil, err
	}
	for _, u := range p.packages {
		lint.Generating(u.Package, &p.report)
	}
	findings := p.findings()
	if findings.Err() != nil {
		files = nil
	}
	return files, findings, nil
}

// Check is `toolgen check`: it reports mistakes, stale files, lint, and what the configuration's limits refuse.
func Check(ctx context.Context, config Config, patterns ...string) (Findings, error) {
	p, err := open(ctx, config, patterns)
	if err != nil {
		return nil, err
	}
	if err := p.checkFresh(); err != nil {
		return nil, err
	}
	var approveWhen []types.Type // One package may guard the tools of another.
	for _, u := range p.packages {
		approveWhen = append(approveWhen, u.Source.ApproveWhenTypes()...)
	}
	for _, u := range p.packages {
		u.ApproveWhenTypes = approveWhen
		lint.All(u.Package, &p.report)
		bodies.Check(u.Source, u.Package, &p.report)
	}
	if err := p.checkLimits(); err != nil {
		return nil, err
	}
	p.checkOutputSchemas()
	return p.findings(), nil
}

// Definitions returns the tools as their source now stands, by package and then in
// source order. If any finding is an error there are no definitions.
func Definitions(ctx context.Context, config Config, patterns ...string) ([]tool.Definition, Findings, error) {
	p, err := open(ctx, config, patterns)
	if err != nil {
		return nil, nil, err
	}
	if err := p.checkLimits(); err != nil {
		return nil, nil, err
	}
	findings := p.findings()
	if findings.Err() != nil {
		return nil, findings, nil
	}
	return p.definitions(), findings, nil
}

// Lock is `toolgen schema -format lock`: it returns the lock file, a baseline for [Diff] that holds the tools'
// approvals, scopes, hidden fields and Go types as well as their schemas. If any finding is an error there is no file.
func Lock(ctx context.Context, config Config, patterns ...string) ([]byte, Findings, error) {
	p, err := open(ctx, config, patterns)
	if err != nil {
		return nil, nil, err
	}
	if p.report.Errors() == 0 && p.isOneSet() {
		p.schemasAreDistinct()
	}
	findings := p.findings()
	if findings.Err() != nil {
		return nil, findings, nil
	}
	file, err := p.lockFile()
	return file, findings, err
}

// Diff is `toolgen diff`: it compares the tools with a saved lock file, array of MCP definitions, or reply to
// tools/list. A change that breaks a caller, or loosens a guard in a lock file, is an error among the findings,
// and any other is a note. A relative baseFile is from the current directory, and not from [Config.Dir].
//
// In place of the patterns it takes one more list of definitions, in a file whose name ends in ".json". That
// compares what a program serves, with whatever it adds or edits at run time.
func Diff(ctx context.Context, config Config, baseFile string, patterns ...string) (Findings, error) {
	saved, err := os.ReadFile(baseFile)
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	if len(patterns) == 1 && isJSONFile(patterns[0]) {
		return compareFiles(baseFile, saved, patterns[0])
	}
	p, err := open(ctx, config, patterns)
	if err != nil {
		return nil, err
	}
	if err := p.compare(baseFile, saved); err != nil {
		return nil, err
	}
	return p.findings(), nil
}
