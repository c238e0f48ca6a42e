package emit

import (
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/runtime/codec"
)

// table declares a package-level variable, unless one of the same purpose and identity exists.
// None refers to a function, so none can be part of an initialization cycle.
func (e *emitter) table(wish, identity string, value jen.Code) string {
	key := wish + "\x00" + identity
	if e.tableOf[key] == "" {
		e.tableOf[key] = e.names.global(lowerCamel(wish))
		e.tables = append(e.tables, jen.Id(e.tableOf[key]).Op("=").Add(value))
	}
	return e.tableOf[key]
}

func (e *emitter) propertyTable(def *model.Def) *jen.Statement {
	if e.properOf[def] != "" {
		return jen.Id(e.properOf[def])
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
	e.properOf[def] = e.table(def.Name+"_object", fmt.Sprint(len(e.properOf)),
		e.codec("ObjectRules").Values(keyed("Properties", jen.Index().Add(e.codec("Property")).Add(stacked(rows...)))))
	return jen.Id(e.properOf[def])
}

// rules gathers the fields of a table of rules.
type rules struct {
	fields   []jen.Code
	identity strings.Builder
}

func (r *rules) add(key, identity string, value jen.Code) {
	if identity != "" {
		r.fields = append(r.fields, keyed(key, value))
		r.identity.WriteString(key + "\x00" + identity + "\x00")
	}
}

func (r *rules) text(key, value string) { r.add(key, value, literal(value)) }

func (r *rules) enum(texts []string) {
	if texts != nil {
		r.add("Enum", fmt.Sprintf("%q", texts), stringList(texts))
	}
}

func (e *emitter) ruleTable(kind string, t *model.Type, p place, r *rules) jen.Code {
	if r.fields == nil {
		return jen.Nil()
	}
	wish := p.label
	if t.RulesName != "" {
		wish = t.RulesName
	}
	return jen.Op("&").Id(e.table(naming.Snake(wish)+"_rules", r.identity.String(), e.codec(kind).Values(r.fields...)))
}

func (e *emitter) stringRules(t *model.Type, p place) jen.Code {
	var r rules
	r.enum(t.Rules.EnumTexts())
	if size := t.Rules.Size; size != (model.Range{}) {
		r.add("Length", e.size(size).GoString(), e.size(size))
	}
	if t.Kind != model.Duration {
		r.text("Pattern", t.Rules.Pattern)
	}
	// The runtime knows the format of a standard type, unless it is given other rules in its place.
	if ownFormat := t.Kind == model.Time || t.Kind == model.Date || t.Kind == model.URL; !ownFormat || r.fields != nil {
		r.text("Format", t.Rules.Format)
	}
	return e.ruleTable("StringRules", t, p, &r)
}

func (e *emitter) numberRules(t *model.Type, p place) jen.Code {
	var r rules
	r.enum(t.Rules.EnumTexts())
	r.text("Minimum", t.Rules.Minimum)
	r.text("ExclusiveMinimum", t.Rules.ExclusiveMinimum)
	r.text("Maximum", t.Rules.Maximum)
	r.text("ExclusiveMaximum", t.Rules.ExclusiveMaximum)
	r.text("MultipleOf", t.Rules.MultipleOf)
	return e.ruleTable("NumberRules", t, p, &r)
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
	var fields []jen.Code
	if t.Rules.Size != (model.Range{}) {
		fields = append(fields, keyed("Length", e.size(t.Rules.Size)))
	}
	if t.Rules.Unique {
		fields = append(fields, keyed("Unique", jen.True()))
	}
	return e.codec("ArrayRules").Values(fields...)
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
	wish, identity := def.Name+"_variants", def.Go.String()
	if def.Discriminator != "" {
		return jen.Op("&").Id(e.table(wish, identity, e.codec("StringRules").Values(keyed("Enum", stringList(names)))))
	}
	return jen.Id(e.table(wish, identity, jen.Index().Add(e.codec("Variant")).Add(stacked(rows...))))
}
