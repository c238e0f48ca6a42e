package resolve

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
	"github.com/toolgen/toolgen/internal/rt/suggest"
)

// override is the directives that //tool:field gives one field of one type.
type override struct {
	target     directive.Word
	owner      types.Type
	path       []*types.Var // the embedded fields on the way to it, then the field
	directives directive.Set
	reached    bool
}

func (r *typeResolver) addOverride(s scan.Setting) {
	r.dependOn(s.File, s.Pos, "//tool:field")
	o := r.findField(s)
	if o == nil {
		return
	}
	same := func(other *override) bool {
		return types.Identical(other.owner, o.owner) && slices.Equal(other.path, o.path)
	}
	if i := slices.IndexFunc(r.overrides, same); i >= 0 {
		o = r.overrides[i]
	} else {
		r.overrides = append(r.overrides, o)
	}
	known := len(o.directives)
	o.directives = o.directives.WithField(s.Directive, r.scope(r.origins[s.Directive]), r.Fset, s.File.AST, r.report)
	r.setOrigin(o.directives[known:], r.origins[s.Directive])
	// A more specific override applies later, and so wins.
	slices.SortStableFunc(r.overrides, func(a, b *override) int { return a.precision() - b.precision() })
}

func (o *override) precision() int {
	if named, ok := o.owner.(*types.Named); ok && named.TypeArgs().Len() > 0 {
		return 2*len(o.path) + 1
	}
	return 2 * len(o.path)
}

// findField reads TYPE.FIELD. More names lead through embedded fields, and into structs that have no name.
func (r *typeResolver) findField(s scan.Setting) *override {
	target := s.Words[0]
	refuse := func(message, hint string) *override {
		r.report.Addf(target.Pos, diag.BadArgument, "%s", message).Hintf("%s", hint)
		return nil
	}
	names, typeNames := strings.Split(target.Text, "."), 2
	if _, local := r.Lookup(r.Types, s.File, names[0]).(*types.TypeName); local || len(names) == 2 {
		typeNames = 1
	}
	if len(names) < 2 || strings.ContainsAny(target.Text, "[*") {
		return refuse(target.Text+" does not name a field", "write Type.Field or pkg.Type.Field, with no * and no type arguments")
	}
	if _, isType := r.Lookup(r.Types, s.File, target.Text).(*types.TypeName); isType {
		return refuse(target.Text+" names a type, and not a field", "write "+target.Text+".Field")
	}
	written := strings.Join(names[:typeNames], ".")
	name, isType := r.Lookup(r.Types, s.File, written).(*types.TypeName)
	if !isType {
		return refuse(written+" is not a declared type", "write Type.Field for a type of this package, or pkg.Type.Field for one of a package that it imports"+r.nearestType(written))
	}
	o := &override{target: target, owner: types.Unalias(name.Type())}
	holder := o.owner
	for _, fieldName := range names[typeNames:] {
		if n := len(o.path); n > 0 && !o.path[n-1].Embedded() {
			if holder = innermost(holder); declaredName(holder) != nil {
				return refuse(written+" is of the named type "+r.spell(holder), "name that type, as in "+r.spell(holder)+"."+fieldName)
			}
			o.owner, o.path = holder, nil
		}
		found, index, _ := types.LookupFieldOrMethod(holder, true, name.Pkg(), fieldName)
		if _, isField := found.(*types.Var); !isField {
			return refuse(written+" has no field "+fieldName, nearestField(holder, fieldName))
		}
		for _, i := range index {
			field := structBeneath(holder).Field(i)
			o.path, holder = append(o.path, field.Origin()), field.Type()
		}
		written += "." + fieldName
	}
	return o
}

// innermost returns what the pointers, slices and maps that t is written with hold.
func innermost(t types.Type) types.Type {
	if container, ok := t.(interface{ Elem() types.Type }); ok {
		return innermost(container.Elem())
	}
	return t
}

func (r *typeResolver) nearestType(written string) string {
	var names []string
	for _, pkg := range append(slices.Clone(r.Types.Imports()), r.Types) {
		for _, name := range pkg.Scope().Names() {
			if object, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && pkg == r.Types {
				names = append(names, name)
			} else if ok && object.Exported() {
				names = append(names, pkg.Name()+"."+name)
			}
		}
	}
	near := suggest.Nearest(written, names)
	if i := slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, "."+written) }); i >= 0 {
		near = names[i:]
	}
	return didYouMean(near)
}

func nearestField(t types.Type, name string) (hint string) {
	var names []string
	for open := []*types.Struct{structBeneath(t)}; len(open) > 0 && open[0] != nil; open = open[1:] {
		for field := range open[0].Fields() {
			if inner := structBeneath(field.Type()); field.Embedded() && inner != nil && !slices.Contains(names, field.Name()) {
				open = append(open, inner)
			}
			names = append(names, field.Name())
		}
	}
	switch near := suggest.Nearest(name, names); {
	case names == nil:
		return "name a struct type that has fields"
	case slices.Contains(names, name):
		return "more than one embedded struct has it; put that struct's name before the field's"
	case near != nil:
		return "did you mean " + near[0] + "?"
	}
	return "use the Go name of one of: " + strings.Join(names, ", ")
}

// applyOverrides lays the directives for a field that root has or promotes over those that it has.
func (r *typeResolver) applyOverrides(m *member, root types.Type) {
	path := append(slices.Clone(m.via), m.Var)
	for _, o := range r.overrides {
		start := len(path) - len(o.path)
		if start < 0 || !slices.EqualFunc(path[start:], o.path, func(a, b *types.Var) bool { return a.Origin() == b }) {
			continue
		}
		owner := root
		if start > 0 {
			owner = path[start-1].Type()
		}
		if r.covers(o, owner) {
			m.overrides, m.directives = append(m.overrides, o), overrule(o.directives, m.directives)
		}
	}
}

// markOverrides notes that the field's overrides have had an effect.
func (m *member) markOverrides() {
	for _, o := range m.overrides {
		o.reached = true
	}
}

// covers reports whether an override is for a type that has its field. Types
// that are defined from one another share their fields, and an override applies to all of them only if it names the one that declares the fields.
func (r *typeResolver) covers(o *override, t types.Type) bool {
	t = model.Pointee(t)
	owner, isNamed := o.owner.(*types.Named)
	if !isNamed || owner.TypeArgs().Len() > 0 {
		return !isNamed || types.Identical(owner, t)
	}
	decl, field := r.Decl(owner.Obj()), r.Decl(o.path[0])
	return declaredName(types.Unalias(t)) == owner.Obj() ||
		decl != nil && field != nil && decl.File == field.File && decl.Pos < field.Pos && field.Pos < decl.End
}

// overrule is like Set.Over, and also drops the directives that the winner contradicts.
func overrule(winner, base directive.Set) directive.Set {
	switch {
	case winner.Has(directive.Omit) || winner.Has(directive.Inject):
		return winner
	case winner.Has(directive.Required):
		base = base.Without(directive.Optional, directive.Default)
	case winner.Has(directive.Optional) || winner.Has(directive.Default):
		base = base.Without(directive.Required)
	}
	return winner.Over(base)
}

// everyDirectiveOf returns a field's own directives, and those that it is given in any type.
func (r *typeResolver) everyDirectiveOf(field *types.Var) (set directive.Set) {
	if r.HasDirectives(field.Pkg()) {
		set = r.directivesOf(field)
	}
	for _, o := range r.overrides {
		if len(o.path) == 1 && o.path[0] == field.Origin() {
			set = slices.Concat(set, o.directives)
		}
	}
	return set
}

// checkOverridesReached warns of those that changed nothing. It is not an error, since other build tags may give them a tool.
func (r *typeResolver) checkOverridesReached() {
	for _, o := range r.overrides {
		if !o.reached && r.report.Errors() == 0 {
			r.report.Warnf(o.target.Pos, diag.MisplacedDirective, "//tool:field has no effect: no tool of this package reads or writes %s as a field", o.target.Text).
				Hintf("remove it, or name the type that the tool has; " +
					"a field that another of its name shadows is no property, and a type with JSON methods or a codec is not read field by field")
		}
	}
}
