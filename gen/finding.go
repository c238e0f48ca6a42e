package gen

import (
	"errors"
	"fmt"
	"go/token"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
)

// Severity says whether a finding fails the run.
type Severity string

// The severities. Only an error fails.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Finding is one thing to tell the developer, at its place.
type Finding struct {
	Pos      token.Position
	Rule     string // a stable name; `toolgen help rules` lists them
	Severity Severity
	Message  string
	Hint     string // how to fix it; empty for a note
	Detail   string // further lines, such as how a stale file differs; mostly empty
}

// String returns "file:line:col: severity: message [rule]", with the hint and the detail indented beneath.
func (f Finding) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s: %s [%s]", f.Pos, f.Severity, f.Message, f.Rule)
	for line := range strings.Lines(strings.TrimSpace(f.Hint + "\n" + f.Detail)) {
		b.WriteString("\n\t" + strings.TrimSuffix(line, "\n"))
	}
	return b.String()
}

// Findings are the findings of one run, in order of place.
type Findings []Finding

// Err returns nil if no finding is an error, and otherwise an error that lists those that are.
func (fs Findings) Err() error {
	var failures []error
	for _, f := range fs {
		if f.Severity == Error {
			failures = append(failures, errors.New(f.String()))
		}
	}
	return errors.Join(failures...)
}

func (p *project) findings() (findings Findings) {
	for _, f := range p.report.Sorted() {
		if f.Severity == diag.Warning && (p.config.StrictAll || p.config.Strict && f.Rule.FailsStrict()) {
			f.Severity = diag.Error
		}
		findings = append(findings, Finding{f.Pos, string(f.Rule), Severity(f.Severity), f.Message, f.Hint, f.Detail})
	}
	return findings
}
