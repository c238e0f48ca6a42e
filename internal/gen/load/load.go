// Package load turns package patterns into types and comments.
//
// It never reads toolgen's own output, so a stale or missing file cannot block it.
// Imports come from export data where they compile, and from source where they do
// not. Another package is parsed only when a tool reaches a declaration in it.
package load

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Config says where to load, and with which build tags.
type Config struct {
	Dir  string
	Tags []string
}

// Package is a package to generate for, as it is without its generated file.
type Package struct {
	*Program
	Name, Dir string
	Types     *types.Package
	Files     []*File  // those that are built, by name
	Inactive  []*File  // tests, and those that build constraints leave out
	Generated []string // the paths of files that have toolgen's header
}

// Load returns the packages that the patterns match, by import path.
// An error means that the go command could not find them.
func Load(ctx context.Context, config Config, patterns []string) ([]*Package, error) {
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	if i := slices.IndexFunc(patterns, func(pattern string) bool { return strings.HasSuffix(pattern, ".go") }); i >= 0 {
		return nil, fmt.Errorf("%s is a file; name its package, such as \".\"", patterns[i])
	}
	p := newProgram(token.NewFileSet())
	p.list = func(mode packages.LoadMode, patterns ...string) ([]*packages.Package, error) {
		cfg := &packages.Config{Context: ctx, Dir: config.Dir, Mode: mode | packages.NeedName | packages.NeedFiles | packages.NeedModule}
		cfg.BuildFlags = []string{"-cover=false"} // GOFLAGS may ask for coverage, which moves the positions in export data.
		if len(config.Tags) > 0 {
			cfg.BuildFlags = append(cfg.BuildFlags, "-tags="+strings.Join(config.Tags, ","))
		}
		return packages.Load(cfg, patterns...)
	}
	listed, err := p.list(0, patterns...)
	if err != nil {
		return nil, tidyError(err)
	}
	if len(listed) == 0 {
		return nil, fmt.Errorf("%s matches no packages", strings.Join(patterns, " "))
	}
	slices.SortFunc(listed, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })

	var targets []*Package
	imports := map[string]bool{}
	for _, meta := range listed {
		if len(meta.GoFiles)+len(meta.IgnoredFiles) == 0 && len(meta.Errors) > 0 {
			return nil, errors.New(meta.Errors[0].Msg)
		}
		u := &unit{meta: meta, target: true}
		p.units[meta.PkgPath] = u
		target, err := p.readTarget(u)
		if err != nil {
			return nil, err
		}
		targets = append(targets, target)
		for _, file := range target.Files {
			for _, path := range importPaths(file) {
				imports[path] = true
			}
		}
	}
	if err := p.discover(slices.Sorted(maps.Keys(imports))); err != nil {
		return nil, err
	}
	for i, target := range targets {
		target.Types = p.check(p.units[listed[i].PkgPath])
	}
	return targets, errors.Join(p.failure, ctx.Err())
}

// tidyError drops the wrapping that go/packages puts round what the go command said.
func tidyError(err error) error {
	if _, said, found := strings.Cut(err.Error(), "stderr: "); found {
		return errors.New(strings.TrimSpace(said))
	}
	return err
}
