package directive

import (
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// ConstantScope finds the constants that a file's comments can name.
type ConstantScope interface {
	// Expands reports whether the package has the constants directive.
	Expands() bool
	// Constant returns the one called Name or pkg.Name, or nil.
	Constant(name string) *Constant
}

// Constant is a Go constant, as {{Name}} writes it.
type Constant struct {
	*types.Const
	Text     string
	IsString bool // in JSON: it is a string or a duration

	Fault, Hint string // why it cannot be used, if it cannot
}

const literalBraces = `{{"{{"}}`

var (
	reference = regexp.MustCompile(`\{\{"\{\{"\}\}|\{\{ *([\pL_][\pL\pN_]*(?:\.[\pL_][\pL\pN_]*)?) *\}\}`)

	// proseDirectives take text for people, in which braces need not name a constant.
	proseDirectives = []Name{Title, Deprecated, Param, Description}
	jsonDirectives  = []Name{Default, Example, Meta}

	takesEmptyConstant = []Name{Default, Example, Description}
)

// References returns the names in a text's {{Name}} and {{pkg.Name}}.
func References(text string) (names []string) {
	for _, match := range reference.FindAllStringSubmatch(text, -1) {
		if match[1] != "" {
			names = append(names, match[1])
		}
	}
	return names
}

// WithoutLiteralBraces returns text less each {{"{{"}}.
func WithoutLiteralBraces(text string) string { return strings.ReplaceAll(text, literalBraces, "") }

// IsProse reports whether the directive's text is for people.
func (d *Directive) IsProse() bool { return slices.Contains(proseDirectives, d.Name) }

// ExpandProse puts the values of constants into a description, and returns those constants. It reports mistakes at pos.
func ExpandProse(text string, scope ConstantScope, pos token.Position, report *diag.List) (string, []*Constant) {
	if !strings.Contains(text, "{{") || !scope.Expands() {
		return text, nil
	}
	return expand(text, false, scope, pos, report)
}

// expand leaves the braces that name no constant. If text is JSON, a value is escaped inside a string, and quoted outside one.
func expand(text string, isJSON bool, scope ConstantScope, pos token.Position, report *diag.List) (_ string, used []*Constant) {
	var out strings.Builder
	done := 0
	for _, at := range reference.FindAllStringSubmatchIndex(text, -1) {
		out.WriteString(text[done:at[0]])
		done = at[1]
		if at[2] < 0 {
			out.WriteString("{{")
			continue
		}
		name := text[at[2]:at[3]]
		c := scope.Constant(name)
		switch {
		case c == nil:
			out.WriteString(text[at[0]:at[1]])
			continue
		case c.Fault != "":
			report.Addf(pos, diag.BadArgument, "the constant %s %s", name, c.Fault).Hintf("%s", c.Hint)
		case !isJSON || !c.IsString:
			out.WriteString(c.Text)
		case endsInsideString(out.String()):
			quoted := jsontree.NewString(c.Text).String()
			out.WriteString(quoted[1 : len(quoted)-1])
		default:
			out.WriteString(jsontree.NewString(c.Text).String())
		}
		used = append(used, c)
	}
	return out.String() + text[done:], used
}

func endsInsideString(json string) (inside bool) {
	for i := 0; i < len(json); i++ {
		switch json[i] {
		case '\\':
			i++
		case '"':
			inside = !inside
		}
	}
	return inside
}

// wholeReference returns the name in a text that is one {{Name}} and nothing else, or "".
func wholeReference(text string) string {
	if match := reference.FindStringSubmatch(text); match != nil && match[0] == text {
		return match[1]
	}
	return ""
}

// expandWords puts the values of constants into a directive's arguments, and reports whether it found no mistake.
func (p *parser) expandWords(d *Directive, spec *Spec) bool {
	if p.scope == nil || d.FromTag || d.Name == Field { // The directive that a field directive holds is expanded by itself.
		return true
	}
	before := p.report.Errors()
	for i := range d.Words {
		word := &d.Words[i]
		if !strings.Contains(word.Text, "{{") || !p.scope.Expands() {
			continue
		}
		name := wholeReference(word.Text)
		switch {
		case name != "" && p.scope.Constant(name) == nil:
			p.report.Addf(word.Pos, diag.BadArgument, "%s is not a constant", name).
				Hintf("write Name for a constant of this package, or pkg.Name for one of a package that it imports, even as _; for the braces themselves, write %s", literalBraces)
			continue
		case word.Text == "{{" && spec.Args.split == intoWords:
			p.report.Addf(word.Pos, diag.BadArgument, "%s%s would take these braces for an argument of their own", Prefix, d.Name).
				Hintf("write {{Name}} with no spaces; for the braces themselves, write %s", literalBraces)
			continue
		}
		first := reference.FindStringIndex(word.Text)
		isJSON := slices.Contains(jsonDirectives, d.Name) && strings.ContainsAny(word.Text[:1], `{["`) && (first == nil || first[0] > 0)
		var used []*Constant
		word.Written = word.Text
		word.Text, used = expand(word.Text, isJSON, p.scope, word.Pos, p.report)
		if d.Constants = append(d.Constants, used...); name != "" {
			word.Constant = used[0]
		}
	}
	return p.report.Errors() == before
}

// hintAtConstant returns how to name a constant, for a wrong argument that seems meant to be one. Otherwise it returns "".
func (p *parser) hintAtConstant(word Word) string {
	name := strings.Trim(word.Text, "{} ")
	switch {
	case p.scope == nil || word.Written != "" || wholeReference("{{"+name+"}}") == "" || p.scope.Constant(name) == nil:
		return ""
	case p.scope.Expands():
		return "for the value of the constant, write {{" + name + "}}"
	}
	return "for the value of the constant, write {{" + name + "}}, and put " + Prefix + Constants.text + " on the package clause"
}

// IsInteger reports whether c is an integer constant with that value. A nil c is not.
func (c *Constant) IsInteger(value constant.Value) bool {
	return c != nil && c.Val().Kind() == constant.Int && value != nil && constant.Compare(c.Val(), token.EQL, value)
}
