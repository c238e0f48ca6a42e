package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/internal/gen/diag"
)

func (in *invocation) print(findings gen.Findings) error {
	base, _ := os.Getwd()
	if in.report == "github" {
		// An annotation's path starts at the repository's root, wherever the step runs.
		base = cmp.Or(os.Getenv("GITHUB_WORKSPACE"), base)
	}
	if in.report != "json" && in.report != "github" { // Programs get each tool's finding at its own place.
		findings = groupChanges(findings)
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

// groupChanges makes one finding of a change that diff reports of several tools. It is at the first one's place, and names them all.
func groupChanges(findings gen.Findings) (grouped gen.Findings) {
	type change struct{ rule, text, hint string }
	first, tools := map[change]int{}, map[change][]string{}
	for _, f := range findings {
		name, text, isOfTool := strings.Cut(f.Message, ": ")
		c := change{f.Rule, text, f.Hint}
		isChange := f.Rule == string(diag.BreakingChange) || f.Rule == string(diag.CompatibleChange)
		if !isChange || !isOfTool {
			grouped = append(grouped, f)
			continue
		}
		if tools[c] == nil {
			first[c], grouped = len(grouped), append(grouped, f)
		}
		tools[c] = append(tools[c], name)
	}
	for c, names := range tools {
		if len(names) > 1 {
			grouped[first[c]].Message = fmt.Sprintf("%d tools (%s): %s", len(names), strings.Join(names, ", "), c.text)
		}
	}
	return grouped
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
