package resolve

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
)

// Warnings for declarations that seem to give a type a rule or a value, but by Go's rules do not.

// warnOfLostKeywords finds a type that is defined from one with keywords, which it does not inherit.
// inEffect is what the type and this use of it have.
func (r *typeResolver) warnOfLostKeywords(l layer, inEffect directive.Set) {
	if r.direction == arguments && len(inEffect) == 0 {
		r.warnOfLost(l, "give it keywords of its own", keywords...)
	}
}

// warnOfLostGuards is the same for each guard that the type lacks.
func (r *typeResolver) warnOfLostGuards(l layer) {
	for _, name := range typeGuards {
		// Only a secret matters to a result.
		if !l.directives.Has(name) && (r.direction == arguments || name == directive.Secret) {
			r.warnOfLost(l, "give it that directive too", name)
		}
	}
}

func (r *typeResolver) warnOfLost(l layer, hint string, names ...directive.Name) {
	if r.checkOnly || l.decl == nil || !r.warnsOf(l.name, diag.UnenforcedRule) {
		return
	}
	switch l.decl.Type.(type) {
	case *ast.Ident, *ast.SelectorExpr:
	default:
		return
	}
	written := types.ExprString(l.decl.Type)
	if types.Universe.Lookup(written) != nil {
		return
	}
	base, ok := r.Lookup(l.name.Pkg(), l.decl.File, written).(*types.TypeName)
	if !ok {
		return
	}
	// A mistake in the base type's directives must not stop a package that does not use them.
	lost := newTypeResolver(r.Package, new(diag.List)).directivesOf(base).Only(names...)
	if at := r.position(l.decl.Pos); len(lost) > 0 && r.firstReport(at, "defined "+lost[0].Name.String()) {
		r.report.Warnf(at, diag.UnenforcedRule, "%s is defined from %s, and does not inherit its //tool:%s", l.name.Name(), written, lost[0].Name).
			Hintf("%s, make it an alias, or add //tool:nolint %s", hint, diag.UnenforcedRule)
	}
}

// warnOfUntypedConstants finds a string that follows a constant of an enum in its group, and lacks the type.
func (r *constraints) warnOfUntypedConstants(name *types.TypeName) {
	if r.direction != arguments || !r.warnsOf(name, diag.DroppedValue) {
		return
	}
	for _, c := range r.Constants(name) {
		if basic, ok := c.Type().Underlying().(*types.Basic); !ok || basic.Kind() != types.String {
			return
		}
		for _, untyped := range untypedStringsAfter(r.Decl(c)) {
			if at := r.position(untyped.Pos()); untyped.IsExported() == c.Exported() && r.firstReport(at, "untyped") {
				r.report.Warnf(at, diag.DroppedValue, "%s has no type, so it is not a value of the enum %s", untyped.Name, name.Name()).
					Hintf("write %s %s = …, or move it out of this group", untyped.Name, name.Name())
			}
		}
	}
}

// countWords mark a constant that counts an enum's values, or ends them.
var countWords = []string{"count", "num", "end", "sentinel"}

// warnOfUnexported finds a constant that an enum leaves out only because others are exported.
func (r *constraints) warnOfUnexported(t *model.Type, known []model.EnumValue) {
	name := declaredName(types.Unalias(t.Go))
	if r.direction != arguments || len(known) == 0 || !r.warnsOf(name, diag.DroppedValue) {
		return
	}
	offered := r.offered(known)
	for _, value := range known {
		isOffered := slices.ContainsFunc(offered, func(v model.EnumValue) bool { return constant.Compare(v.Value, token.EQL, value.Value) })
		isCount := t.Kind != model.String && slices.ContainsFunc(strings.Split(naming.Snake(value.Const.Name()), "_"), func(word string) bool { return slices.Contains(countWords, word) })
		if at := r.position(value.Const.Pos()); !isOffered && !isCount && !r.isOmitted(value.Const) && r.firstReport(at, "unexported") {
			r.report.Warnf(at, diag.DroppedValue, "%s is not exported though other constants of %s are, so the enum refuses %q", value.Const.Name(), name.Name(), value.Text).
				Hintf("export it, or list the values after //tool:enum; if it is no value, mark it //tool:omit")
		}
	}
}

func untypedStringsAfter(decl *load.Decl) (names []*ast.Ident) {
	if decl == nil {
		return nil
	}
	for _, spec := range decl.Later {
		value, ok := spec.(*ast.ValueSpec)
		if !ok || value.Type != nil || len(value.Values) != 1 {
			break
		}
		if literal, ok := value.Values[0].(*ast.BasicLit); !ok || literal.Kind != token.STRING {
			break
		}
		names = append(names, value.Names[0])
	}
	return names
}

// warnsOf reports whether a type is the user's own, and has not silenced a rule.
func (r *constraints) warnsOf(name *types.TypeName, rule diag.Rule) bool {
	return r.IsOwn(name.Pkg()) && !slices.Contains(nolintOf(r.directivesOf(name)), rule)
}
