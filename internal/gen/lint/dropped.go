package lint

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
)

func droppedValue(p *pass) {
	for _, t := range p.tools() {
		if !t.Drops {
			continue
		}
		// A struct there is a client's response, and anything else is likelier to be "found", a count or a cursor.
		middle := t.Func.Signature().Results().At(1).Type()
		if _, isStruct := model.Pointee(middle).Underlying().(*types.Struct); !isStruct {
			p.addf(t.Pos, "%s drops the %s in the middle of its results", t.Name, types.TypeString(middle, (*types.Package).Name)).
				Hintf("if the model needs it, return a struct with both values, or an error; otherwise add //tool:nolint %s", p.rule)
		}
	}
	onlyUnexported := func(s site) {
		if s.editable() && s.value.Kind == model.Struct && s.value.Def.Hidden == nil && hasOnlyUnexportedFields(s.value.Go) {
			p.addf(s.pos(), "%s has a struct with only unexported fields, which is always {}", s).
				Hintf("export those that the model needs, or add //tool:nolint %s", p.rule)
		}
	}
	p.walk(arguments, onlyUnexported)
	p.walk(result, onlyUnexported)
}

func hasOnlyUnexportedFields(t types.Type) bool {
	if t == nil || model.IsMessage(t) { // One with no fields has only its bookkeeping.
		return false
	}
	fields := slices.DeleteFunc(model.StructFields(t), func(field *types.Var) bool { return field.Name() == "_" })
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(field *types.Var) bool { return field.Exported() || field.Embedded() })
}
