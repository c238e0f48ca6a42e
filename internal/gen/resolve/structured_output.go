package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
)

// schema resolves a type with a schema directive. It returns nil after a mistake.
func (r *packageResolver) schema(decl scan.Type) *model.Schema {
	d, pos := decl.Directives.Get(directive.Schema), r.position(decl.Name.Pos())
	name, ok := r.Types.Scope().Lookup(decl.Name.Name).(*types.TypeName)
	if !ok {
		r.report.Addf(d.Pos, diag.MisplacedDirective, "generated code cannot name the type %s", decl.Name.Name).Hintf("give it a name of its own")
		return nil
	}
	r.start(arguments, pos, decl.Name.Name)
	if !isStruct(name.Type()) || isGeneric(name) || !r.isArgumentStruct(name.Type()) {
		r.report.Addf(d.Pos, diag.MisplacedDirective, "//tool:schema needs a struct that is encoded as an object, and %s is not one", decl.Name.Name).
			Hintf("put it on a struct that has this as a field; for a generic type, put it on an alias of one instance")
		return nil
	}
	if i := slices.IndexFunc(r.out.Schemas, func(s *model.Schema) bool { return s.Name == d.Text() }); i >= 0 {
		r.report.Addf(d.Words[0].Pos, diag.DuplicateName, "the schema name %s is already used by %s", d.Text(), r.out.Schemas[i].TypeName.Name()).
			Hintf("give each schema a name of its own")
	}
	s := &model.Schema{Pos: pos, Nolint: nolintOf(decl.Directives), TypeName: name}
	if r.out.Declared[s.Function()] {
		r.report.Addf(d.Pos, diag.OutputConflict, "this would generate %s, which the package already declares", s.Function()).Hintf("rename one")
	}
	var explicit bool
	r.toolNolint = s.Nolint
	s.Name = d.Text()
	s.Decoded = r.typeOf(name.Type(), use{root: true})
	if s.Description, explicit = r.description(&s.Decoded.ConstantUse, r.directivesOf(name)); !explicit {
		s.Description, s.Commented = r.comment(&s.Decoded.ConstantUse, name, s.Name), true
	}
	r.start(results, pos, name.Name())
	s.Encoded = r.typeOf(name.Type(), use{root: true})
	if s.Encoded.Secret {
		r.report.Addf(d.Pos, diag.UnsafeHiding, "all of %s is secret, so none of it could be encoded", name.Name()).Hintf("put //tool:secret on its fields")
	}
	r.deferred = append(r.deferred, func() {
		s.Decoded.Walk(map[*model.Def]bool{}, func(t *model.Type) {
			if t.Rules.EnumFrom != nil || t.Def != nil && slices.ContainsFunc(t.Def.Injections, func(i model.Injection) bool { return !i.Optional }) {
				r.report.Addf(d.Pos, diag.MisplacedDirective, "%s reaches //tool:inject or //tool:enumFrom, which need the context of a call", name.Name()).
					Hintf("give the structured output a type without them")
			}
		})
		if r.report.Errors() == r.errorsBefore {
			s.Guarded = r.guards.arguments(s.Decoded, pos, s.Nolint)
		}
	})
	return s
}
