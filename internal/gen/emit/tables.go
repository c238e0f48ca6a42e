package emit

import (
	"cmp"
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/runtime/codec"
)

// table declares a package-level variable, unless one of the same purpose and identity exists.
// None refers to a function, so none can be part of an initialization cycle.
func (e *emitter) table(preferred, identity string, value jen.Code) string {
	key := preferred + "\x00" + identity
	if e.tableOf[key] == "" {
		e.tableOf[key] = e.names.global(lowerCamel(preferred))
		e.tables = append(e.tables, jen.Id(e.tableOf[key]).Op("=").Add(value))
	}
	return e.tableOf[key]
}

func (e *emitter) propertyTable(def *model.Def) *jen.Statement {
	if e.propertyTables[def] != "" {
		return jen.Id(e.propertyTables[def])
	}
	var rows []jen.Code
	for _, p := range def.Properties() {
		row := []jen.Code{keyed("Name", literal(p.Name))}
		if p.Required {
			row = append(row, keyed("Required", jen.True()))
		}
		if p.Nullable {
			row = append(row, keyed("Nullable", jen.True()))
		}
		if p.NeverBlank {
			row = append(row, keyed("NeverBlank", jen.True()))
		}
		if p.Default != "" {
			row = append(row, keyed("Default", literal(p.Default)))
		}
		rows = append(rows, jen.Values(row...))
	}
	e.propertyTables[def] = e.table(def.Name+"_object", fmt.Sprint(len(e.propertyTables)),
		e.codec("ObjectRules").Values(keyed("Properties", jen.Index().Add(e.codec("Property")).Add(stacked(rows...)))))
	return jen.Id(e.propertyTables[def])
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
	value := e.codec(kind).Values(e.ruleFields(fields)...)
	return jen.Op("&").Id(e.table(naming.Snake(cmp.Or(t.RulesName, p.label))+"_rules", value.GoString(), value))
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
		if t := v.Type.Wire(); def.Discriminator == "" && t.Kind == model.Struct && len(t.Def.Fields) > 0 {
			row = append(row, keyed("Properties", e.propertyTable(t.Def).Dot("Properties")))
		}
		rows, names = append(rows, jen.Values(row...)), append(names, v.Name)
	}
	preferred, identity := def.Name+"_variants", def.Go.String()
	if def.Discriminator != "" {
		return jen.Op("&").Id(e.table(preferred, identity, e.codec("StringRules").Values(keyed("Enum", stringList(names)))))
	}
	return jen.Id(e.table(preferred, identity, jen.Index().Add(e.codec("Variant")).Add(stacked(rows...))))
}
