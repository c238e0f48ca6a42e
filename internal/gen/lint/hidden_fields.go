package lint

import (
	"go/types"
	"reflect"

	"github.com/toolgen/toolgen/internal/gen/model"
)

func hiddenFields(p *pass) {
	p.walk(arguments, func(s site) {
		t := s.value
		if t.Go == nil || t.Types != nil { // A type directive says what its JSON is.
			return
		}
		name := model.TypeFrom(t.Go, p.pkg.Types)
		switch {
		case (t.Kind == model.JSON || t.Kind == model.Struct) && model.HasSetter(t.Go) && !hasTaggedFields(t.Go, map[*types.Struct]bool{}):
			p.warnf(s, "has the type %s, which hides the %s that it holds", name, model.TypeFrom(model.Held(t.Go), p.pkg.Types)).
				Hintf("put //tool:wrapper %s on the package clause", p.declaredName(t.Go))
		case t.Kind == model.JSON && hasTaggedFields(t.Go, map[*types.Struct]bool{}):
			p.warnf(s, "has the type %s, whose JSON methods hide its fields, so it takes any JSON", name).
				Hintf("put //tool:fields on that type, or //tool:fields %s on the package clause; if its JSON is not its fields, say what it is with //tool:type", p.declaredName(t.Go))
		}
	})
}

// declaredName writes a type as a directive names it, without its type arguments.
func (p *pass) declaredName(t types.Type) string {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return model.NameFrom(named.Obj(), p.pkg.Types)
	}
	return "TYPE"
}

// hasTaggedFields reports whether t is a struct that has or promotes a field with a json tag.
func hasTaggedFields(t types.Type, seen map[*types.Struct]bool) bool {
	s, ok := model.Pointee(t).Underlying().(*types.Struct)
	if !ok || seen[s] {
		return false
	}
	seen[s] = true
	for i := range s.NumFields() {
		tag, tagged := reflect.StructTag(s.Tag(i)).Lookup("json")
		if field := s.Field(i); tag != "-" && (tagged && field.Exported() || field.Embedded() && hasTaggedFields(field.Type(), seen)) {
			return true
		}
	}
	return false
}
