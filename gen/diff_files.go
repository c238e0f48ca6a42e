package gen

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/compat"
	"github.com/toolgen/toolgen/internal/gen/diag"
)

// isJSONFile tells a file from a package, whose path may end in the same way.
func isJSONFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && filepath.Ext(path) == ".json"
}

// compareFiles reports each change between two saved lists of definitions.
func compareFiles(baseFile string, saved []byte, currentFile string) (Findings, error) {
	base, err := parseList(baseFile, saved)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(currentFile)
	if err != nil {
		return nil, err
	}
	current, err := parseList(currentFile, data)
	if err != nil {
		return nil, err
	}
	var findings Findings
	for _, change := range compat.Compare(base, current, nil) {
		f := Finding{Pos: startOf(currentFile), Rule: string(diag.CompatibleChange), Severity: Note, Message: change.Message}
		if !strings.HasPrefix(change.Message, "tool "+change.Tool+" ") {
			f.Message = change.Tool + ": " + change.Message
		}
		if change.Breaking {
			f.Rule, f.Severity, f.Hint = string(diag.BreakingChange), Error, "undo the change, unless the break is meant"
		}
		findings = append(findings, f)
	}
	return findings, nil
}

func parseList(name string, data []byte) ([]compat.Tool, error) {
	file, err := compat.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if file.Locked { // Whether a guard was renamed or replaced shows only in the source.
		return nil, fmt.Errorf("%s: a lock file can be compared only with packages, and not with another file", name)
	}
	return file.Tools, nil
}
