// Package gen is the generator as a library: packages in, files and findings out. It writes nothing.
package gen

import (
	"bytes"
	"context"
	"errors"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/toolgen/toolgen/gen/internal/emit"
	"github.com/toolgen/toolgen/gen/internal/load"
	"github.com/toolgen/toolgen/gen/internal/model"
	"github.com/toolgen/toolgen/gen/internal/resolve"
	"github.com/toolgen/toolgen/gen/internal/schema"
	"github.com/toolgen/toolgen/internal/diag"
)

// Config says how to find packages. The zero Config uses the current directory.
type Config struct {
	Dir  string   // where patterns are resolved
	Tags []string // build tags
}

// File is a file that generating writes or removes.
type File struct {
	Path    string
	Content []byte // nil if the file is left over, and is to be removed
}

// Generate returns the files for the packages that the patterns match, "." by default.
// If any finding is an error there are no files. An error means that it could not run.
func Generate(ctx context.Context, config Config, patterns ...string) ([]File, []diag.Finding, error) {
	p, err := open(ctx, config, patterns)
	if err != nil {
		return nil, nil, err
	}
	files, err := p.files()
	if err != nil || p.report.Errors() > 0 {
		files = nil
	}
	return files, p.report.Sorted(), err
}

// project is the models of some packages, and what was found on the way to them.
type project struct {
	packages []*unit
	report   diag.List
}

type unit struct {
	*model.Package
	generated []string // the files that toolgen has written there
	sound     bool     // it has no mistakes, so it has schemas and can be generated
}

func open(ctx context.Context, config Config, patterns []string) (*project, error) {
	loaded, err := load.Load(ctx, load.Config{Dir: config.Dir, Tags: config.Tags}, patterns)
	if err != nil {
		return nil, err
	}
	p := &project{}
	for _, pkg := range loaded {
		before := p.report.Errors()
		u := &unit{Package: resolve.Package(pkg, &p.report), generated: pkg.Generated}
		if u.sound = p.report.Errors() == before; u.sound {
			err = schema.Fill(u.Package)
		}
		if err = errors.Join(err, pkg.Err()); err != nil {
			return nil, err
		}
		p.packages = append(p.packages, u)
	}
	return p, nil
}

// files returns what the sound packages should have on disk.
func (p *project) files() (files []File, err error) {
	for _, u := range p.packages {
		if !u.sound {
			continue
		}
		for _, path := range u.generated {
			if path != u.Output || len(u.Tools) == 0 {
				files = append(files, File{Path: path})
			}
		}
		if len(u.Tools) == 0 {
			continue
		}
		existing, err := os.ReadFile(u.Output)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if len(bytes.TrimSpace(existing)) > 0 && !load.IsGenerated(existing) {
			p.report.Addf(token.Position{Filename: u.Output, Line: 1, Column: 1}, diag.OutputConflict,
				"%s lacks toolgen's header, so it is not overwritten", filepath.Base(u.Output)).
				Hintf("rename or remove it, or put //tool:output FILE on the package clause")
			continue
		}
		content, err := emit.File(u.Package)
		if err != nil {
			return nil, err
		}
		files = append(files, File{Path: u.Output, Content: content})
	}
	return files, nil
}
