// Package build takes package patterns through loading, resolving and writing the schemas.
package build

import (
	"context"
	"errors"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/resolve"
	"github.com/toolgen/toolgen/internal/gen/schema"
)

// Package is the model of one package.
type Package struct {
	*model.Package
	Source *load.Package
	Valid  bool // it has no mistakes, so it has schemas and can be generated
}

type loadedKey struct{}

// OnLoaded returns a context under which [Packages] calls loaded once it has loaded the packages.
func OnLoaded(ctx context.Context, loaded func()) context.Context {
	return context.WithValue(ctx, loadedKey{}, loaded)
}

// Packages returns those that the patterns match, by import path, and reports their mistakes.
func Packages(ctx context.Context, config load.Config, patterns []string, report *diag.List) ([]*Package, error) {
	loaded, err := load.Load(ctx, config, patterns)
	if err != nil {
		return nil, err
	}
	if notify, ok := ctx.Value(loadedKey{}).(func()); ok {
		notify()
	}
	var packages []*Package
	for _, pkg := range loaded {
		before := report.Errors()
		p := &Package{Package: resolve.Package(pkg, report), Source: pkg}
		if p.Valid = report.Errors() == before; p.Valid {
			err = schema.Fill(p.Package)
		}
		if err = errors.Join(err, pkg.Err(), ctx.Err()); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}
