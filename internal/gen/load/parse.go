package load

import (
	"bytes"
	"errors"
	"go/parser"
	"go/scanner"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// source is the outcome of reading one file.
type source struct {
	file      *File // nil if it is generated, blank or unreadable
	generated bool
}

func (p *Program) read(path string) *source {
	if s := p.sources[path]; s != nil {
		return s
	}
	s := &source{}
	p.sources[path] = s
	content, err := os.ReadFile(path)
	switch {
	case err != nil:
		p.fail(err)
	case IsGenerated(content):
		s.generated = true
	case len(bytes.TrimSpace(content)) > 0:
		syntax, err := parser.ParseFile(p.Fset, path, content, parser.ParseComments|parser.SkipObjectResolution)
		s.file = newFile(path, syntax)
		p.parsed[p.Fset.File(syntax.FileStart)] = s.file
		if list, _ := errors.AsType[scanner.ErrorList](err); len(list) > 0 {
			s.file.SyntaxError = list[0]
		}
	}
	return s
}

func (p *Program) files(paths []string) (files []*File) {
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if file := p.read(path).file; file != nil {
			files = append(files, file)
		}
	}
	return files
}

// filesOf returns the files that a package is built from.
func (p *Program) filesOf(u *unit) []*File {
	if u.files == nil {
		u.files = p.files(u.meta.GoFiles)
	}
	return u.files
}

func (p *Program) readTarget(u *unit) (*Package, error) {
	target := &Package{Program: p, Name: u.meta.Name, Dir: u.meta.Dir, Files: p.files(u.meta.GoFiles)}
	if len(target.Files) > 0 {
		target.Name = target.Files[0].AST.Name.Name // A stale file may have misled the go command.
	}
	entries, err := os.ReadDir(target.Dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !strings.HasSuffix(name, ".go") || strings.ContainsAny(name[:1], "._") {
			continue
		}
		path := filepath.Join(target.Dir, name)
		switch s := p.read(path); {
		case s.generated:
			target.Generated = append(target.Generated, path)
		case s.file != nil && !slices.Contains(target.Files, s.file) && belongs(s.file, target.Name):
			target.Inactive = append(target.Inactive, s.file)
		}
	}
	return target, p.failure
}

// belongs reports whether a file that is not built now could be built with the package or its tests.
func belongs(file *File, name string) bool {
	own := strings.TrimSuffix(file.AST.Name.Name, "_test")
	return (name == "" || own == name) && !mentions(file.Constraint, func(tag string) bool { return tag == "ignore" })
}

func importPaths(file *File) (paths []string) {
	for _, spec := range file.AST.Imports {
		// Anything else would be a flag or a pattern to the go command, and the type checker refuses it.
		if path, err := strconv.Unquote(spec.Path.Value); err == nil && path != "" && path != "C" && path != "unsafe" &&
			!strings.ContainsAny(path[:1], "-./") && !strings.ContainsAny(path, " =") && !strings.Contains(path, "...") {
			paths = append(paths, path)
		}
	}
	return paths
}
