package gen

import (
	"context"
	"fmt"
	"go/token"
	"maps"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/build"
	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// project is the models of some packages, and what has been found in them.
type project struct {
	config   Config
	packages []*build.Package
	tools    []*model.Tool // of the packages without mistakes
	byName   map[string]*model.Tool
	report   diag.List
}

func open(ctx context.Context, config Config, patterns []string) (*project, error) {
	for _, format := range config.Providers {
		if !slices.Contains(provider.Formats(), format) {
			return nil, fmt.Errorf("unknown format %q; the formats are %s", format, provider.Formats())
		}
	}
	if least := slices.Min(slices.AppendSeq([]int{config.MaxTokens}, maps.Values(config.MaxGroupTokens))); least < 0 {
		return nil, fmt.Errorf("a budget of %d tokens is below 0", least)
	}
	p := &project{config: config, byName: map[string]*model.Tool{}}
	var err error
	if p.packages, err = build.Packages(ctx, load.Config{Dir: config.Dir, Tags: config.Tags}, patterns, &p.report); err != nil {
		return nil, err
	}
	for _, u := range p.packages {
		if u.Valid {
			p.tools = append(p.tools, u.Tools...)
		}
	}
	for _, t := range slices.Backward(p.tools) { // Of two with one name, the first counts.
		p.byName[t.Name] = t
	}
	return p, nil
}

func (p *project) models() []*model.Package {
	return lists.Map(p.packages, func(u *build.Package) *model.Package { return u.Package })
}

func (p *project) definitions() []tool.Definition {
	definitions := make([]tool.Definition, len(p.tools))
	for i, t := range p.tools {
		definitions[i] = t.Definition
	}
	return definitions
}

// isOneSet reports the names that two packages both use, and whether there are none.
func (p *project) isOneSet() bool {
	before, owners := p.report.Errors(), map[string]*model.Tool{}
	for _, t := range p.tools {
		for _, name := range append([]string{t.Name}, t.Aliases...) {
			if owner := owners[name]; owner != nil {
				p.report.Addf(t.Pos, diag.DuplicateName, "the tool name %s is also used in %s", name, owner.Func.Pkg().Path()).
					Hintf("rename one, or run this command on one set of tools at a time")
			}
			owners[name] = t
		}
	}
	return p.report.Errors() == before
}

// locate returns the declaration of the property that a path of names leads to, or of the nearest one on the way.
func locate(t *model.Type, path []string, fallback token.Position) token.Position {
	for _, name := range path {
		field := propertyOf(t, name, map[*model.Def]bool{})
		if field == nil {
			break
		}
		t, fallback = field.Type, field.Pos
	}
	return fallback
}

// propertyOf looks through arrays, maps and unions for a property.
func propertyOf(t *model.Type, name string, seen map[*model.Def]bool) *model.Field {
	if t == nil || seen[t.Def] {
		return nil
	}
	if t.Def != nil {
		seen[t.Def] = true
	}
	if t.Kind == model.Struct {
		if i := slices.IndexFunc(t.Def.Fields, func(f *model.Field) bool { return f.Name == name }); i >= 0 {
			return t.Def.Fields[i]
		}
		return nil
	}
	for _, child := range t.Children() {
		if field := propertyOf(child, name, seen); field != nil {
			return field
		}
	}
	return nil
}

func startOf(path string) token.Position { return token.Position{Filename: path, Line: 1, Column: 1} }
