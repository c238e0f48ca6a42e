package resolve

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// The Go constants in directives and descriptions, and the text that only looks like one.

const constantsHint = "put //tool:constants on the package clause"

var (
	bareName       = regexp.MustCompile(`^[\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)?$`)
	templateAction = regexp.MustCompile(`\{\{(- )? *([.$]|/\*|(if|range|with|template|define|block|printf|print|len|index) )[^\n]*?\}\}`)
)

func (r *source) scope(from origin) directive.ConstantScope { return r.Scope(from.pkg, from.file) }

// useDirectives pins the constants in a declaration's directives, and adds them to use. enum is the values of its type.
func (r *dependencies) useDirectives(use *model.ConstantUse, set directive.Set, enum []string) {
	for _, d := range set {
		from, known := r.origins[d]
		if !known { // It is from a tag.
			continue
		}
		r.useConstants(use, d.Constants, d.Pos)
		if !r.IsOwn(from.pkg) {
			continue
		}
		for _, word := range d.Words {
			if word.Written != "" && !d.IsProse() {
				r.findUnknownNames(use, word, from)
			}
			if word.Written == "" && !slices.Contains(enum, word.Text) {
				r.findBareName(use, d, word, from)
				r.findUnexpanded(use, word.Text, word.Pos, from)
			}
		}
	}
}

// expandProse returns a description with the values of its constants, which it pins and adds to use.
func (r *dependencies) expandProse(use *model.ConstantUse, text string, pos token.Position, from origin) string {
	if r.IsOwn(from.pkg) {
		r.findUnexpanded(use, text, pos, from)
	}
	text, used := directive.ExpandProse(text, r.scope(from), pos, r.report)
	r.useConstants(use, used, pos)
	return text
}

// useConstants makes the generated file stop compiling when one of the constants gets another value.
func (r *dependencies) useConstants(use *model.ConstantUse, constants []*directive.Constant, pos token.Position) {
	for _, c := range constants {
		if c.Fault != "" {
			continue
		}
		use.Add(model.ConstantUse{Constants: []*types.Const{c.Const}})
		if decl := r.Decl(c.Const); decl != nil {
			r.dependOn(decl.File, pos, "the constant "+c.Name())
		}
		if model.Visible(c.Const, r.Types) {
			r.pinConstant(c.Const)
		} else if r.IsOwn(c.Pkg()) && !slices.Contains(r.toolNolint, diag.UnenforcedRule) && r.firstReport(pos, "unpinned "+c.Name()) {
			r.report.Warnf(pos, diag.UnenforcedRule, "package %s cannot refer to %s.%s, so its generated file still compiles when that value is stale", r.Name, c.Pkg().Name(), c.Name()).
				Hintf("export the constant; or rely on toolgen check, and add //tool:nolint %s to the tool", diag.UnenforcedRule)
		}
	}
}

func addLiteralName(use *model.ConstantUse, pos token.Position, hint, format string, args ...any) {
	use.Add(model.ConstantUse{LiteralNames: []model.LiteralName{{Pos: pos, Message: fmt.Sprintf(format, args...), Hint: hint}}})
}

// findBareName finds a name, pattern or default that is the name of a constant with another value.
func (r *source) findBareName(use *model.ConstantUse, d *directive.Directive, word directive.Word, from origin) {
	if d.Name != directive.ToolName && d.Name != directive.Default && d.Name != directive.Of(keyword.Pattern) || !bareName.MatchString(word.Text) {
		return
	}
	if c := r.scope(from).Constant(word.Text); c != nil && c.Text != word.Text {
		hint := "for its value, write {{" + word.Text + "}}"
		if !r.scope(from).Expands() {
			hint += ", and " + constantsHint
		}
		addLiteralName(use, word.Pos, hint, "the %s is the word %s, and not the value of that constant", d.Name, word.Text)
	}
}

// findUnexpanded finds a constant in braces, in a package without the constants directive.
func (r *source) findUnexpanded(use *model.ConstantUse, text string, pos token.Position, from origin) {
	for _, name := range directive.References(text) {
		if !r.scope(from).Expands() && r.scope(from).Constant(name) != nil {
			addLiteralName(use, pos, "for the value of that constant, "+constantsHint, "{{%s}} is taken as it is written", name)
		}
	}
}

// findUnknownNames finds braces in a part of an argument that seem meant for a constant. A name in lower case is likelier a placeholder.
func (r *source) findUnknownNames(use *model.ConstantUse, word directive.Word, from origin) {
	for _, name := range directive.References(word.Written) {
		if token.IsExported(name[strings.LastIndex(name, ".")+1:]) && r.scope(from).Constant(name) == nil {
			addLiteralName(use, word.Pos, `name a constant; for the braces themselves, write {{"{{"}}`, "%s is not a constant, so {{%[1]s}} is taken as it is written", name)
		}
	}
}

// findTemplateAction finds the syntax of text/template in a description file.
func (r *source) findTemplateAction(use *model.ConstantUse, text string, d *directive.Directive) {
	if r.scope(r.origins[d]).Expands() {
		text = directive.WithoutLiteralBraces(text)
	}
	if action := templateAction.FindString(text); action != "" && r.IsOwn(r.origins[d].pkg) {
		addLiteralName(use, d.Words[0].Pos, "for the value of a constant, write {{Name}} and "+constantsHint+"; for text that is known only at run time, use Set.Edit",
			"%s has the template action %s, which the model is shown as it is written", d.Text(), action)
	}
}

func namesToolByConstant(doc *ast.CommentGroup) bool {
	return doc != nil && slices.ContainsFunc(doc.List, func(c *ast.Comment) bool {
		return strings.HasPrefix(c.Text, directive.Prefix+directive.ToolName.String()+" ") && directive.References(c.Text) != nil
	})
}
