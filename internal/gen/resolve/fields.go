package resolve

import (
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
)

// Structs with a fields directive: checked field by field, and then read by their own UnmarshalJSON.

// addFields takes a fields directive on the package clause.
func (r *typeResolver) addFields(s scan.Setting) {
	fits := func(t *types.Named) bool { return isStruct(t) }
	r.fieldTypes = append(r.fieldTypes, r.listedTypes(s, fits, "is not a struct type", notStructHint)...)
}

const notStructHint = "for another type with JSON methods, say what it holds with //tool:type"

func isStruct(t types.Type) bool {
	_, ok := t.Underlying().(*types.Struct)
	return ok
}

// hasFields reports whether t is a struct with a fields directive.
func (r *source) hasFields(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && isStruct(t) && (slices.Contains(r.fieldTypes, named.Obj()) || r.ownDirectives(named).Has(directive.Fields))
}

// checkFieldsDirective refuses one on a declaration that cannot have methods and fields.
func (r *typeResolver) checkFieldsDirective(l layer) {
	switch d := l.directives.Get(directive.Fields); {
	case d == nil:
	case l.name.IsAlias():
		r.report.Addf(d.Pos, diag.KeywordMisfit, "fields does not fit the alias %s", l.name.Name()).
			Hintf("put //tool:fields %s on the package clause", l.name.Name())
	case !isStruct(l.name.Type()):
		r.report.Addf(d.Pos, diag.KeywordMisfit, "fields does not fit %s, which is not a struct", l.name.Name()).Hintf(notStructHint)
	}
}

// warnOfIdleFields finds a fields directive on a struct that converts itself, and yet has no UnmarshalJSON.
func (r *typeResolver) warnOfIdleFields(t types.Type) {
	if r.hasFields(t) && r.methodKind(t, arguments, false) != model.JSON && r.firstReport(token.Position{}, "idle "+t.String()) {
		r.report.Warnf(r.at, diag.MisplacedDirective, "//tool:fields has no effect on %s, which has no UnmarshalJSON", r.spell(t)).
			Hintf("remove it: it changes neither text methods nor what MarshalJSON writes in a result")
	}
}

// readByMethod has a struct in the arguments read by its UnmarshalJSON, if it has one and a fields directive.
func (r *typeResolver) readByMethod(t *model.Type) *model.Type {
	if t.Kind != model.Struct || r.direction != arguments || !r.hasFields(t.Go) || r.methodKind(t.Go, arguments, false) != model.JSON {
		return t
	}
	if !model.Nameable(t.Go, r.Types) {
		return r.unsupported(t.Go, "has //tool:fields, and this package cannot name it", "export the type, or declare the tool in its package")
	}
	t.Unmarshals, t.Methods = true, r.methodsOf(t.Go)
	check := methodCheck{r, t, slices.Clone(r.path), r.toolNolint}
	at := r.at
	r.deferred = append(r.deferred, func() {
		r.start(arguments, at, check.path...)
		check.promotion()
		check.contents(t, map[*model.Def]bool{})
	})
	return t
}

// methodCheck finds what the UnmarshalJSON of a struct with a fields directive would not do as its schema says.
type methodCheck struct {
	*typeResolver
	owner  *model.Type
	path   []string
	nolint []diag.Rule // of the tool
}

// promotion refuses a method that comes from an embedded field, and so would read only that field.
func (c methodCheck) promotion() {
	_, index, _ := types.LookupFieldOrMethod(c.owner.Go, true, nil, "UnmarshalJSON")
	if len(index) < 2 {
		return
	}
	via, holder, mayBeNil := index[:len(index)-1], c.owner.Go, false
	for _, i := range via {
		holder = structBeneath(holder).Field(i).Type()
		mayBeNil = mayBeNil || model.IsPointerLike(holder)
	}
	outside := func(m *member) bool {
		return len(m.properties) > 0 && (len(m.index) <= len(via) || !slices.Equal(m.index[:len(via)], via))
	}
	if mayBeNil || slices.ContainsFunc(c.membersOf(c.owner.Def), outside) {
		c.unsupported(c.owner.Go, "has the UnmarshalJSON of the embedded "+c.spell(holder)+", which would not read all of it",
			"give it an UnmarshalJSON of its own, or give the embedded field a name")
	}
}

// membersOf returns the fields of a struct, promoted ones included, in the order of their declarations.
func (r *typeResolver) membersOf(def *model.Def) []*member {
	return slices.SortedFunc(maps.Values(r.members[def]), func(a, b *member) int { return slices.Compare(a.index, b.index) })
}

// contents checks t and what is beneath it, down to the types that have such a method themselves.
func (c methodCheck) contents(t *model.Type, seen map[*model.Def]bool) {
	if t != c.owner && t.Unmarshals || t.Def != nil && seen[t.Def] {
		return
	}
	seen[t.Def] = true
	if t.Kind == model.Struct {
		c.hiddenFields(t)
	}
	if why := c.difference(t); why != "" {
		c.warn(t, why)
		return
	}
	if t.Kind != model.Struct {
		for _, child := range t.Children() {
			c.contents(child, seen)
		}
		return
	}
	for _, f := range t.Def.Fields {
		inner := c
		inner.nolint = slices.Concat(c.nolint, t.Def.Nolint, f.Nolint)
		leave := c.enter(f.Selector, f.Pos)
		inner.contents(f.Type, seen)
		leave()
	}
}

// difference returns how the method is likely to read t otherwise than its schema says, or "".
func (c methodCheck) difference(t *model.Type) string {
	var why string
	switch {
	case model.IsOgen(c.owner.Go):
		return c.ogenDifference(t)
	case t.Kind == model.Struct:
		why = c.namingDifference(t)
	default:
		why = c.jsonDifference(t, arguments)
	}
	if why == "" {
		return ""
	}
	return "encoding/json " + why
}

// warn is no mistake, since the method may well be there to read just this.
func (c methodCheck) warn(t *model.Type, why string) {
	if t.Def != nil {
		c.nolint = slices.Concat(c.nolint, t.Def.Nolint)
	}
	if !c.checkOnly && !slices.Contains(c.nolint, diag.UnenforcedRule) && c.firstReport(c.at, "fields "+why) {
		c.report.Warnf(c.at, diag.UnenforcedRule, "%s: the UnmarshalJSON of %s must read this as its schema has it, and %s",
			strings.Join(c.typeResolver.path, " → "), c.spell(c.owner.Go), why).
			Hintf("if the method does, add //tool:nolint %s to the field; otherwise give the field a type that it reads", diag.UnenforcedRule)
	}
}

// hiddenFields refuses a hidden field that encoding/json would fill from another field's property.
func (c methodCheck) hiddenFields(t *model.Type) {
	for _, m := range c.membersOf(t.Def) {
		if !m.directives.Has(directive.Omit) { // An injected field is set after the method has run.
			continue
		}
		for _, name := range jsonNames(m.Var, m.tag, nil) {
			takes := func(f *model.Field) bool { return strings.EqualFold(f.Name, name) }
			if i := slices.IndexFunc(t.Def.Fields, takes); i >= 0 && c.firstReport(m.pos, "shared name") {
				c.report.Addf(m.pos, diag.UnsafeHiding, "//tool:omit may not hold for %s: the UnmarshalJSON of %s could fill it from the property %q",
					m.Name(), c.spell(c.owner.Go), t.Def.Fields[i].Name).Hintf(`give it the tag json:"-", or rename one of them`)
			}
		}
	}
}

// jsonNames returns the keys by which encoding/json would set a field, or those that it promotes.
func jsonNames(field *types.Var, tag string, within []*types.Struct) (names []string) {
	value := reflect.StructTag(tag).Get("json")
	name, _, _ := strings.Cut(value, ",")
	inner := structBeneath(field.Type())
	switch {
	case value == "-" || !field.Exported() && !field.Embedded():
	case isValidName(name):
		return []string{name}
	case !field.Embedded() || inner == nil:
		return []string{field.Name()}
	case !slices.Contains(within, inner):
		for i := range inner.NumFields() {
			names = append(names, jsonNames(inner.Field(i), inner.Tag(i), append(within, inner))...)
		}
	}
	return names
}
