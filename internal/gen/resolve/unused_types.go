package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
)

// directiveRules are the mistakes that lie in a directive, whatever uses its type.
var directiveRules = []diag.Rule{diag.BadArgument, diag.KeywordMisfit, diag.Unsatisfiable, diag.BadValue, diag.AmbiguousUnion}

// checkUnusedTypes reports wrong directives on the package's types that no tool takes as an argument.
// It resolves them apart from the model, and drops every other finding: such a type need not be encodable.
func (r *packageResolver) checkUnusedTypes(annotated []string) {
	checker := newTypeResolver(r.Package, new(diag.List))
	checker.codecs, checker.wrappers, checker.checkOnly = r.codecs, r.wrappers, true
	checker.tags, checker.fieldTypes = r.tags, r.fieldTypes
	for _, name := range annotated {
		object, ok := r.Types.Scope().Lookup(name).(*types.TypeName)
		if ok && !r.reached[object] && !isGeneric(object) {
			checker.start(arguments, r.position(object.Pos()), name)
			checker.typeOf(object.Type(), use{})
		}
	}
	checker.finish()
	found := checker.report.Sorted()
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

// mayGetCodec reports whether the check of unused types must skip t: a package that uses it may give it a codec.
func (r *typeResolver) mayGetCodec(t types.Type) bool {
	name := declaredName(types.Unalias(t))
	return r.checkOnly && name != nil && name.Pkg() != r.Types
}
