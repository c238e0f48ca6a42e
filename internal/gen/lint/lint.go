// Package lint finds what is valid, and yet likely to mislead a model or to surprise a tool's author.
//
// It reads only the model, and needs no schemas, so it also runs on a package that has mistakes.
package lint

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
)

var checks = map[diag.Rule]func(*pass){
	diag.MissingDescription:   missingDescription,
	diag.WeakDescription:      weakDescription,
	diag.ActionSwitch:         actionSwitch,
	diag.TooManyParameters:    tooManyParameters,
	diag.SimilarDescriptions:  similarDescriptions,
	diag.MissingEnum:          missingEnum,
	diag.UnenforcedTag:        unenforcedTag,
	diag.UnenforcedRule:       unenforcedRule,
	diag.UnenforcedFormat:     unenforcedFormat,
	diag.DestructiveUnguarded: destructiveUnguarded,
	diag.AnyResult:            anyResult,
	diag.PropertyName:         propertyName,
	diag.TaggedOut:            taggedOut,
	diag.LongName:             longNames,
	diag.LongDescription:      longDescription,
	diag.UntypedArgument:      untypedArgument,
	diag.DroppedValue:         droppedValue,
	diag.SkippedGuard:         skippedGuard,
	diag.ExposedSecret:        exposedSecret,
	diag.UnboundValue:         unboundValue,
	diag.NullMeansAbsent:      nullMeansAbsent,
	diag.MissingHints:         missingHints,
	diag.LiteralName:          literalName,
	diag.HiddenFields:         hiddenFields,
}

// All reports what every lint rule finds.
func All(pkg *model.Package, report *diag.List) {
	var rules []diag.Rule
	for _, info := range diag.Rules {
		if checks[info.Rule] != nil { // The resolver reports the others.
			rules = append(rules, info.Rule)
		}
	}
	run(pkg, report, false, rules...)
}

// Generating reports the few things worth saying on every run of the generator.
// They are warnings, and do not count in report.Errors.
func Generating(pkg *model.Package, report *diag.List) {
	run(pkg, report, true, diag.MissingDescription, diag.UnenforcedFormat, diag.UnenforcedRule, diag.AnyResult, diag.TaggedOut, diag.DroppedValue, diag.HiddenFields)
}

// Descriptions reports the missing and weak descriptions.
func Descriptions(pkg *model.Package, report *diag.List) {
	run(pkg, report, false, diag.MissingDescription, diag.WeakDescription)
}

func run(pkg *model.Package, report *diag.List, warnOnly bool, rules ...diag.Rule) {
	if !pkg.HasOutput() && len(pkg.TaggedOut) == 0 {
		return
	}
	// The tools of an earlier package may have reached the same types.
	reported := map[place]bool{}
	for _, f := range report.Sorted() {
		reported[place{f.Pos, f.Rule}] = true
	}
	for _, rule := range rules {
		if !slices.Contains(pkg.Nolint, rule) {
			checks[rule](&pass{pkg: pkg, rule: rule, report: report, warnOnly: warnOnly, reported: reported, said: map[statement]bool{}})
		}
	}
}

// pass is one rule at work on one package.
type pass struct {
	pkg      *model.Package
	rule     diag.Rule
	report   *diag.List
	warnOnly bool
	reported map[place]bool
	said     map[statement]bool
}

type statement struct {
	pos  token.Position
	text string
}

type place struct {
	pos  token.Position
	rule diag.Rule
}

// addf adds a finding, unless the rule already has one there.
func (p *pass) addf(pos token.Position, format string, args ...any) *diag.Finding {
	if p.reported[place{pos, p.rule}] {
		return &diag.Finding{}
	}
	p.reported[place{pos, p.rule}] = true
	if !p.warnOnly {
		return p.report.Addf(pos, p.rule, format, args...)
	}
	return p.report.Warnf(pos, p.rule, format, args...)
}

// warnf is addf for a rule that may have several things to say at one place, as it has for the fields of another module's struct.
// The message starts with the site.
func (p *pass) warnf(s site, format string, args ...any) *diag.Finding {
	key := statement{s.pos(), fmt.Sprintf(format, args...)}
	if p.said[key] {
		return &diag.Finding{}
	}
	p.said[key] = true
	return p.report.Warnf(key.pos, p.rule, "%s %s", s, key.text)
}

func (p *pass) silenced(nolint []diag.Rule) bool { return slices.Contains(nolint, p.rule) }

// tools returns those that have not silenced the rule. One with no name is a mistake that has been reported.
func (p *pass) tools() []*model.Tool {
	return slices.DeleteFunc(slices.Clone(p.pkg.Tools), func(t *model.Tool) bool { return t.Name == "" || p.silenced(t.Nolint) })
}
