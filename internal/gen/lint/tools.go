package lint

import (
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The rules about a tool as a whole.

func actionSwitch(p *pass) {
	for _, t := range p.tools() {
		for _, f := range p.parameters(t) {
			if f.Own && isSwitch(f) {
				p.addf(f.Pos, "%s switches on the property %q", t.Name, f.Name).
					Hintf("make a tool of each action, so that each has its own description, required properties and approval")
			}
		}
	}
}

var actionVerbs = strings.Fields(`add approve cancel close complete create delete disable download edit enable fetch get
	insert list move open read reject remove rename reply restart run search send set start stop submit update upload write`)

// isSwitch reports whether a property picks what the tool does.
func isSwitch(f *model.Field) bool {
	values := f.Type.EncodedAs().Rules.EnumTexts()
	if !f.Required || !f.Type.Is("string") || len(values) == 1 {
		return false
	}
	switch naming.Snake(f.Name) {
	case "action":
		return true
	case "operation", "op", "method", "command", "subcommand", "mode", "type":
		// These also name plain data, such as a way to pay or an HTTP method, so most values must be verbs.
		verbs := 0
		for _, value := range values {
			if verb, _, _ := strings.Cut(naming.Snake(value), "_"); slices.Contains(actionVerbs, verb) {
				verbs++
			}
		}
		return 2*verbs > len(values) && !slices.Contains(values, "GET")
	}
	return false
}

// A model leaves out what it does not need, so optional properties cost less than required ones.
const (
	mostParameters = 15
	mostRequired   = 10
)

func tooManyParameters(p *pass) {
	const hint = "split the tool, or take what a model need not choose out of its hands with //tool:omit or //tool:inject"
	for _, t := range p.tools() {
		fields, required := p.parameters(t), 0
		for _, f := range fields {
			if f.Required {
				required++
			}
		}
		switch {
		case len(fields) > mostParameters:
			p.addf(t.Pos, "%s has %d parameters, which is more than %d", t.Name, len(fields), mostParameters).Hintf(hint)
		case required > mostRequired:
			p.addf(t.Pos, "%s has %d required parameters, which is more than %d", t.Name, required, mostRequired).
				Hintf("give some a //tool:default, or %s", hint)
		}
	}
}

func destructiveUnguarded(p *pass) {
	for _, t := range p.tools() {
		if t.Destructive == tool.Yes && !t.NeedsApproval && !t.MayNeedApproval {
			p.addf(t.Pos, "%s is destructive, and runs without approval", t.Name).
				Hintf("add //tool:approval or //tool:approvalWhen; if ApproveWhen or the client guards it, add //tool:nolint %s", p.rule)
		}
	}
}

func taggedOut(p *pass) {
	for _, t := range p.pkg.TaggedOut {
		if t.Name != "" && !p.silenced(t.Nolint) {
			p.addf(t.Pos, "the tool %s is left out, because the build tags exclude its file", t.Name).
				Hintf("pass the file's tags with -tags, or add //tool:nolint %s", p.rule)
		}
	}
}
