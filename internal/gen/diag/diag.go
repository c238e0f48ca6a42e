// Package diag holds the generator's findings, and the table of their rules.
package diag

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
)

// Severity says whether a finding fails the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Finding is one thing to tell the developer, at its place.
type Finding struct {
	Pos      token.Position
	Rule     Rule
	Severity Severity
	Message  string
	Hint     string // how to fix it
	Detail   string // further lines, such as a diff
	Fix      *Fix
}

// Fix replaces Length bytes at the finding's position.
type Fix struct {
	Length int
	Text   string
}

// Hintf sets the hint, and returns f.
func (f *Finding) Hintf(format string, args ...any) *Finding {
	f.Hint = fmt.Sprintf(format, args...)
	return f
}

// List collects findings. The zero List is ready to use.
type List struct {
	findings []*Finding
	errors   int
	silenced []Rule
}

// Silence drops the findings of some lint rules, until it is called again.
func (l *List) Silence(rules []Rule) { l.silenced = rules }

// Addf adds a finding with its rule's severity. The caller goes on to give it a hint.
func (l *List) Addf(pos token.Position, rule Rule, format string, args ...any) *Finding {
	f := l.Warnf(pos, rule, format, args...)
	if f.Severity = rule.Severity(); f.Severity == Error && !slices.Contains(l.silenced, rule) {
		l.errors++
	}
	return f
}

// Warnf adds a finding as a warning, whatever its rule's severity.
func (l *List) Warnf(pos token.Position, rule Rule, format string, args ...any) *Finding {
	f := &Finding{Pos: pos, Rule: rule, Severity: Warning, Message: fmt.Sprintf(format, args...)}
	if !slices.Contains(l.silenced, rule) {
		l.findings = append(l.findings, f)
	}
	return f
}

// Errors counts the findings that were added as errors, repeats included.
func (l *List) Errors() int { return l.errors }

// Sorted returns the findings in order of place. One that several tools reach appears once.
func (l *List) Sorted() []Finding {
	findings := make([]Finding, len(l.findings))
	for i, f := range l.findings {
		findings[i] = *f
	}
	order := func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.Pos.Filename, b.Pos.Filename), cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Column, b.Pos.Column), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message),
		)
	}
	slices.SortStableFunc(findings, order)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return order(a, b) == 0 })
}
