package resolve

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
)

// define returns the Def of a type, and calls fill the first time. Where one Go type
// can have different comments, as two struct literals can, source tells them apart; else it is nil.
func (r *typeResolver) define(written types.Type, source any, fill func(*model.Def)) *model.Def {
	goType := types.Unalias(written)
	if source == nil && slices.ContainsFunc(model.Components(goType), mentionsAlias) {
		source = goType.String() // Box[Short] is Box[string] to Go, but Short may have keywords.
	}
	source, leave := r.enterValidated(source, goType)
	defer leave()
	def, _ := r.byType[r.direction].At(goType).(*model.Def)
	if source != nil {
		def = r.bySource[r.direction][source]
	}
	if def != nil {
		r.preferAlias(def, written)
		if slices.Contains(r.building, def) {
			def.IsRecursive = true
			if !def.HasFunction(r.Types) {
				r.unsupported(written, "is recursive, and this package cannot name it", "export the type, or declare the tool in its package")
			}
		}
		return def
	}
	def = &model.Def{Name: r.defName(written), Go: goType, Variant: strings.Join(r.unvalidated, " ")}
	r.preferAlias(def, written)
	if source != nil {
		r.bySource[r.direction][source] = def
	} else {
		r.byType[r.direction].Set(goType, def)
	}
	expanding := r.expanding
	r.expanding, r.building = nil, append(r.building, def)
	fill(def)
	r.expanding, r.building = expanding, r.building[:len(r.building)-1]
	return def
}

// mentionsAlias passes over json.RawMessage, which is an alias to some toolchains only.
func mentionsAlias(t types.Type) bool {
	alias, ok := t.(*types.Alias)
	return ok && alias.Obj().Pkg() != nil && alias.Obj().Pkg().Path() != "encoding/json" || slices.ContainsFunc(model.Components(t), mentionsAlias)
}

// preferAlias lets generated code name a type by an alias, if it has no other name for it.
func (r *typeResolver) preferAlias(def *model.Def, written types.Type) {
	if !def.HasFunction(r.Types) && declaredName(written) != nil && model.Visible(declaredName(written), r.Types) {
		def.Go = written
	}
}

// defName is safe in an identifier and in a $ref: Box[model.User] is BoxUser.
func (r *typeResolver) defName(t types.Type) string {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		t = named
	}
	if declaredName(t) == nil {
		var name string
		if n := len(r.building); n > 0 {
			name = r.building[n-1].Name
		}
		return name + naming.Pascal(r.path[len(r.path)-1])
	}
	const longest = 60
	name := []rune(naming.Pascal(types.TypeString(t, func(*types.Package) string { return "" })))
	return string(name[:min(len(name), longest)])
}
