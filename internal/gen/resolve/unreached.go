package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
)

// directiveRules are the mistakes that lie in a directive, whatever uses its type.
var directiveRules = []diag.Rule{diag.BadArgument, diag.KeywordMisfit, diag.Unsatisfiable, diag.BadValue, diag.AmbiguousUnion}

// checkUnreached reports wrong directives on the package's types that no tool takes as an argument.
// It resolves them apart from the model, and drops every other finding: such a type need not be encodable.
func (r *packageResolver) checkUnreached(annotated []string) {
	trial := newTypeResolver(r.Package, new(diag.List))
	trial.codecs, trial.wrappers, trial.isTrial = r.codecs, r.wrappers, true
	trial.tags = r.tags
	for _, name := range annotated {
		object, ok := r.Types.Scope().Lookup(name).(*types.TypeName)
		if ok && !r.reached[object] && !isGeneric(object) {
			trial.start(arguments, r.position(object.Pos()), name)
			trial.typeOf(object.Type(), use{})
		}
	}
	trial.finish()
	found := trial.report.Sorted()
	if len(found) == 0 {
		return
	}
	known := r.report.Sorted()
	for _, f := range found {
		isHere := slices.ContainsFunc(r.Files, func(file *load.File) bool { return file.Path == f.Pos.Filename })
		if isHere && slices.Contains(directiveRules, f.Rule) && !slices.ContainsFunc(known, func(k diag.Finding) bool { return k.Pos == f.Pos }) {
			*r.report.Addf(f.Pos, f.Rule, "") = f
		}
	}
}

// isUnknowable reports whether a trial must pass over t: the package that comes to use it may give it a codec.
func (r *typeResolver) isUnknowable(t types.Type) bool {
	name := declaredName(types.Unalias(t))
	return r.isTrial && name != nil && name.Pkg() != r.Types
}
