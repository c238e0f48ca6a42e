package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolgen/toolgen/gen"
)

func (in *invocation) print(findings gen.Findings) error {
	base, _ := os.Getwd()
	if in.report == "github" {
		// An annotation's path starts at the repository's root, wherever the step runs.
		base = cmp.Or(os.Getenv("GITHUB_WORKSPACE"), base)
	}
	var records []jsonFinding
	for _, f := range findings {
		f.Pos.Filename = relative(base, f.Pos.Filename)
		switch in.report {
		case "json":
			records = append(records, jsonFinding{f.Pos.Filename, f.Pos.Line, f.Pos.Column, f.Rule, f.Severity, f.Message, f.Hint, f.Detail})
		case "github":
			fmt.Fprintln(in.stdout, annotation(f))
		default:
			fmt.Fprintln(in.stderr, f)
		}
	}
	if in.report == "json" {
		return printJSON(in.stdout, records)
	}
	return nil
}

// relative shortens a path that lies beneath base.
func relative(base, path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	if short, err := filepath.Rel(base, absolute); err == nil && filepath.IsLocal(short) {
		return short
	}
	return path
}

type jsonFinding struct {
	File     string       `json:"file"`
	Line     int          `json:"line"`
	Column   int          `json:"column"`
	Rule     string       `json:"rule"`
	Severity gen.Severity `json:"severity"`
	Message  string       `json:"message"`
	Hint     string       `json:"hint,omitempty"`
	Detail   string       `json:"detail,omitempty"`
}

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotation returns a GitHub Actions workflow command.
func annotation(f gen.Finding) string {
	level := string(f.Severity)
	if f.Severity == gen.Note {
		level = "notice"
	}
	return fmt.Sprintf("::%s file=%s,line=%d,col=%d,title=%s::%s", level, escapeProperty.Replace(filepath.ToSlash(f.Pos.Filename)),
		f.Pos.Line, f.Pos.Column, f.Rule, escapeData.Replace(strings.TrimSpace(f.Message+"\n"+f.Hint+"\n"+f.Detail)))
}
