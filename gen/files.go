package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/emit"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/wire"
)

// files returns what the packages without mistakes should have on disk.
func (p *project) files() (files []File, err error) {
	for _, u := range p.packages {
		if !u.Valid {
			continue
		}
		empty := !u.HasOutput()
		for _, path := range u.Source.Generated {
			existing, err := readIfPresent(path)
			if err != nil {
				return nil, err
			}
			// What a run with -tags wrote is for builds with those tags, and harms no other.
			forOtherTags := empty && len(u.TaggedOut) > 0 && bytes.Contains(existing, []byte("\n//go:build "))
			if (path != u.Output || empty) && !forOtherTags {
				files = append(files, File{Path: path})
			}
		}
		if empty {
			continue
		}
		existing, err := readIfPresent(u.Output)
		if err != nil {
			return nil, err
		}
		if len(bytes.TrimSpace(existing)) > 0 && !load.IsGenerated(existing) {
			p.report.Addf(startOf(u.Output), diag.OutputConflict, "%s lacks toolgen's header, so it is not overwritten", filepath.Base(u.Output)).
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

func readIfPresent(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

// checkFresh reports each file that generating would change in more than its line endings.
func (p *project) checkFresh() error {
	files, err := p.files()
	if err != nil {
		return err
	}
	const hint = "run go generate, and commit the result"
	for _, file := range files {
		existing, err := readIfPresent(file.Path)
		if err != nil {
			return err
		}
		name, have, want := filepath.Base(file.Path), strings.ReplaceAll(string(existing), "\r", ""), string(file.Content)
		switch {
		case file.Content == nil:
			p.report.Addf(startOf(file.Path), diag.StaleFile, "%s is left over: no tool is generated into it", name).Hintf(hint)
		case existing == nil:
			p.report.Addf(startOf(file.Path), diag.StaleFile, "%s is missing", name).Hintf(hint)
		case have != want:
			pos := startOf(file.Path)
			for i := 0; i < min(len(have), len(want)) && have[i] == want[i]; i++ {
				if have[i] == '\n' {
					pos.Line++
				}
			}
			p.report.Addf(pos, diag.StaleFile, "%s is out of date", name).Hintf(hint).Detail = shortDiff(name, have, want)
		}
	}
	return nil
}

// shortDiff is a unified diff that fits in a CI log.
func shortDiff(name, have, want string) string {
	const mostLines, lineBytes = 60, 1000
	lines := strings.Split(strings.TrimSuffix(udiff.Unified(name, name+" (regenerated)", have, want), "\n"), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], fmt.Sprintf("… and %d more lines", len(lines)-mostLines))
	}
	for i, line := range lines {
		if len(line) > lineBytes {
			lines[i] = wire.Cut(line, lineBytes) + "…"
		}
	}
	return strings.Join(lines, "\n")
}
