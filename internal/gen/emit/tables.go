package emit

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/runtime/codec"
)

// table returns the name of a package-level variable of rules, which starts with the words. Equal tables are declared once.
// None refers to a function, so none can be part of an initialization cycle.
func (e *emitter) table(value *jen.Statement, content string, words ...string) *jen.Statement {
	if e.tables[content] == "" {
		name := e.names.global(contentName(content, words...))
		e.tables[content], e.tableDecls[name] = name, jen.Var().Id(name).Op("=").Add(value)
	}
	return jen.Id(e.tables[content])
}

func (e *emitter) propertyTable(def *model.Def) *jen.Statement {
	var rows []string
	names := []string{"object"}
	for _, p := range def.Properties() {
		e.needsRevision2 = e.needsRevision2 || p.ReadsNull || p.JSONName+p.Oneof != ""
		rows, names = append(rows, structLiteral(p)), append(names, p.Name)
	}
	var fields []jen.Code
	if def.HasOneof() {
		fields = append(fields, keyed("HasOneof", jen.True()))
	}
	fields = append(fields, keyed("Properties", jen.Index().Add(e.codec("Property")).Add(filled(rows))))
	return e.table(e.codec("ObjectRules").Values(fields...), strings.Join(rows, ""), names...)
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

func (e *emitter) ruleTable(kind string, t *model.Type, fields []model.RuleField) jen.Code {
	if fields == nil {
		return jen.Nil()
	}
	e.needsRevision2 = e.needsRevision2 || t.Rules.OrZero
	return e.rules(kind, fields)
}

func (e *emitter) rules(kind string, fields []model.RuleField) jen.Code {
	var words []string
	for _, field := range fields {
		words = append(words, field.Name)
		switch value := field.Value.(type) {
		case []string:
			words = append(words, value...)
		case string:
			if field.Name != "Pattern" {
				words = append(words, value)
			}
		}
	}
	value := e.codec(kind).Values(e.ruleFields(fields)...)
	return jen.Op("&").Add(e.table(value, value.GoString(), words...))
}

func (e *emitter) stringRules(t *model.Type) jen.Code {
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
	return e.ruleTable("StringRules", t, rules.Fields(keyword.Strings))
}

func (e *emitter) numberRules(t *model.Type) jen.Code {
	return e.ruleTable("NumberRules", t, t.Rules.Fields(keyword.Numbers))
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
	if def.Discriminator != "" {
		return e.rules("StringRules", []model.RuleField{{Name: "Enum", Value: names}})
	}
	value := jen.Index().Add(e.codec("Variant")).Add(stacked(rows...))
	return e.table(value, value.GoString(), append([]string{"variants"}, names...)...)
}
