package emit

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/runtime/codec"
)

// table is a package-level variable of rules. None refers to a function, so none can be part of an initialization cycle.
type table struct {
	value jen.Code
	name  *jen.Statement // filled in once all its uses are known
	uses  []tableUse
}

// tableUse is two names for a table: one if it has only this use, and one if other uses share it.
type tableUse struct{ own, common string }

// table returns the name of the variable that holds value. Equal tables are declared once.
func (e *emitter) table(use tableUse, value *jen.Statement, content string) *jen.Statement {
	t := e.tableOf[content]
	if t == nil {
		t = &table{value: value, name: jen.Null()}
		e.tableOf[content], e.tables = t, append(e.tables, t)
	}
	t.uses = append(t.uses, use)
	return jen.Add(t.name)
}

func (e *emitter) declareTables() {
	var decls []jen.Code
	for _, t := range e.tables {
		first := t.uses[0]
		name := first.own
		if first.common != "" && slices.ContainsFunc(t.uses, func(use tableUse) bool { return use.own != first.own }) &&
			!slices.ContainsFunc(t.uses, func(use tableUse) bool { return use.common != first.common }) {
			name = first.common
		}
		decls = append(decls, jen.Add(t.name.Id(e.names.global(lowerCamel(name)))).Op("=").Add(t.value))
	}
	if decls != nil {
		e.section("Validation rules.").Var().Defs(decls...)
	}
}

func (e *emitter) propertyTable(def *model.Def) *jen.Statement {
	var rows, names []string
	for _, p := range def.Properties() {
		e.needsRevision2 = e.needsRevision2 || p.ReadsNull || p.JSONName+p.Oneof != ""
		rows, names = append(rows, structLiteral(p)), append(names, p.Name)
	}
	use := tableUse{own: def.Name + "_object"}
	if len(names) <= 3 {
		use.common = strings.Join(names, "_") + "_object"
	}
	var fields []jen.Code
	if def.HasOneof() {
		fields = append(fields, keyed("HasOneof", jen.True()))
	}
	fields = append(fields, keyed("Properties", jen.Index().Add(e.codec("Property")).Add(filled(rows))))
	return e.table(use, e.codec("ObjectRules").Values(fields...), strings.Join(rows, ""))
}

// structLiteral writes the exported strings and flags of a struct that are set.
func structLiteral(value any) string {
	var terms []string
	for field, v := range reflect.ValueOf(value).Fields() {
		switch {
		case !field.IsExported() || v.IsZero():
		case v.Kind() == reflect.String:
			terms = append(terms, field.Name+": "+quote(v.String()))
		default:
			terms = append(terms, fmt.Sprintf("%s: %v", field.Name, v))
		}
	}
	return "{" + strings.Join(terms, ", ") + "}"
}

// ruleFields writes the fields of a struct of rules.
func (e *emitter) ruleFields(fields []model.RuleField) (code []jen.Code) {
	for _, field := range fields {
		switch value := field.Value.(type) {
		case string:
			code = append(code, keyed(field.Name, literal(value)))
		case []string:
			code = append(code, keyed(field.Name, stringList(value)))
		case model.Range:
			code = append(code, keyed(field.Name, e.size(value)))
		case bool:
			code = append(code, keyed(field.Name, jen.Lit(value)))
		}
	}
	return code
}

func (e *emitter) ruleTable(kind string, t *model.Type, p place, fields []model.RuleField) jen.Code {
	if fields == nil {
		return jen.Nil()
	}
	e.needsRevision2 = e.needsRevision2 || t.Rules.OrZero
	value := e.codec(kind).Values(e.ruleFields(fields)...)
	use := tableUse{naming.Snake(cmp.Or(t.RulesName, p.label)) + "_rules", naming.Snake(cmp.Or(t.RulesName, p.property, p.label)) + "_rules"}
	return jen.Op("&").Add(e.table(use, value, value.GoString()))
}

func (e *emitter) stringRules(t *model.Type, p place) jen.Code {
	rules := t.Rules
	if t.Kind == model.WellKnown {
		// The runtime knows the type's own pattern, and its format unless it is given other rules in its place.
		if t.Scalar.Pattern != "" {
			rules.Set(keyword.Pattern, "")
		}
		if t.Scalar.Format != "" && len(rules.Fields(keyword.Strings)) == 1 {
			return jen.Nil()
		}
	}
	return e.ruleTable("StringRules", t, p, rules.Fields(keyword.Strings))
}

func (e *emitter) numberRules(t *model.Type, p place) jen.Code {
	return e.ruleTable("NumberRules", t, p, t.Rules.Fields(keyword.Numbers))
}

func (e *emitter) size(size model.Range) *jen.Statement {
	switch {
	case size.Min != nil && size.Max != nil:
		return e.codec("Between").Call(jen.Lit(*size.Min), jen.Lit(*size.Max))
	case size.Min != nil:
		return e.codec("AtLeast").Call(jen.Lit(*size.Min))
	case size.Max != nil:
		return e.codec("AtMost").Call(jen.Lit(*size.Max))
	}
	return e.codec("Range").Values()
}

func (e *emitter) arrayRules(t *model.Type) jen.Code {
	return e.codec("ArrayRules").Values(e.ruleFields(t.Rules.Fields(keyword.Arrays))...)
}

// jsonTypes writes a set of JSON types; none stands for any.
func (e *emitter) jsonTypes(names []string) *jen.Statement {
	if model.TypeSet(names) == codec.AnyType {
		return e.codec("AnyType")
	}
	code := jen.Null()
	for i, name := range names {
		if i > 0 {
			code.Op("|")
		}
		code.Add(e.codec("Type" + naming.Pascal(name)))
	}
	return code
}

func (e *emitter) variantTable(def *model.Def) jen.Code {
	var rows []jen.Code
	var names []string
	for _, v := range def.Variants {
		row := []jen.Code{keyed("Name", jen.Lit(v.Name)), keyed("Types", e.jsonTypes(v.Type.JSONTypes()))}
		if t := v.Type.EncodedAs(); def.Discriminator == "" && t.Kind == model.Struct && len(t.Def.Fields) > 0 {
			row = append(row, keyed("Properties", e.propertyTable(t.Def).Dot("Properties")))
		}
		rows, names = append(rows, jen.Values(row...)), append(names, v.Name)
	}
	use := tableUse{own: def.Name + "_variants"}
	if def.Discriminator != "" {
		value := e.codec("StringRules").Values(keyed("Enum", stringList(names)))
		return jen.Op("&").Add(e.table(use, value, value.GoString()))
	}
	// Its rows name other tables, which have no names yet.
	return e.table(use, jen.Index().Add(e.codec("Variant")).Add(stacked(rows...)), fmt.Sprintf("%p", def))
}
