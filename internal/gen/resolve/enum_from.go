package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// enumSource checks the function of an enumFrom directive. It returns nil after a mistake.
func (r *constraints) enumSource(d *directive.Directive) *model.EnumSource {
	fn := r.lookup(d.Words[0], r.origins[d])
	if fn == nil {
		return nil
	}
	if !givesStrings(signatureOf(fn)) {
		r.report.Addf(d.Words[0].Pos, diag.BadSignature, "%s cannot give the values of an enum: it is a %s", d.Text(), r.spell(fn.Type())).
			Hintf("name a func(context.Context) ([]T, error), where T is a string type")
		return nil
	}
	sources := r.out.EnumSources
	if i := slices.IndexFunc(sources, func(s *model.EnumSource) bool { return s.Func == fn }); i >= 0 {
		return sources[i]
	}
	source := &model.EnumSource{Name: model.NameFrom(fn, r.Types), Func: fn}
	if slices.ContainsFunc(sources, func(s *model.EnumSource) bool { return s.Name == source.Name }) {
		source.Name = fn.Pkg().Path() + "." + fn.Name()
	}
	r.out.EnumSources = append(r.out.EnumSources, source)
	return source
}

func givesStrings(signature *types.Signature) bool {
	params, results := signature.Params(), signature.Results()
	if params.Len() != 1 || !isContext(params.At(0).Type()) || results.Len() != 2 || !isError(results.At(1).Type()) {
		return false
	}
	list, ok := results.At(0).Type().Underlying().(*types.Slice)
	return ok && list.Elem().Underlying() == types.Typ[types.String]
}
