// Package interpret checks defaults and examples with the runtime's own reader, driven by the
// model as generated code would drive it. Only the user's own methods do not run.
package interpret

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

const holder = `{"v":`

func decode(t *model.Type, value string, nullable bool, rewrite wire.Rewrite) *wire.Report {
	options := wire.Options{MaxDepth: wire.DefaultMaxDepth, Rewrite: rewrite}
	return codec.Decode(holder+value+"}", options, func(r *codec.Reader) {
		r.Object(&codec.ObjectRules{Properties: []codec.Property{{Name: "v", Required: true, Nullable: nullable}}}, func(string) { readValue(r, t) })
	})
}

// Refusal returns why t refuses a JSON value, or "".
func Refusal(t *model.Type, value string, nullable bool) string {
	report := decode(t, value, nullable, wire.NoRewrite)
	if report == nil {
		return ""
	}
	var reasons []string
	for _, problem := range report.Problems {
		reasons = append(reasons, strings.TrimPrefix(strings.TrimPrefix(problem.Path, "/v")+": "+problem.Message, ": "))
	}
	return strings.Join(reasons, "; ")
}

// Normalized returns a valid value without white space, and without the nulls that stand for absent.
func Normalized(t *model.Type, value string, nullable bool) string {
	return strings.TrimSuffix(strings.TrimPrefix(decode(t, value, nullable, wire.Repaired).JSON, holder), "}")
}

func readValue(r *codec.Reader, t *model.Type) {
	if (t.IsWrapped() || t.OrNull) && r.Null() {
		return
	}
	switch t = t.EncodedAs(); t.Kind {
	case model.Bool:
		codec.Bool(r, new(bool))
	case model.Float:
		if t.Go.Underlying() == types.Typ[types.Float32] {
			codec.Float(r, new(float32), numberRules(t))
		} else {
			codec.Float(r, new(float64), numberRules(t))
		}
	case model.Bytes:
		codec.Bytes(r, new([]byte), stringRules(t))
	case model.WellKnown:
		if t.Is("string") {
			t.Scalar.Check(r, wellknown.Rules{String: stringRules(t)})
		} else {
			t.Scalar.Check(r, wellknown.Rules{Number: numberRules(t)})
		}
	case model.Quoted:
		r.Quoted(stringRules(t), func() { readValue(r, t.Elem) })
	case model.Any:
		r.Any(model.TypeSet(t.Types))
	case model.Slice:
		codec.Slice(r, new([]struct{}), *rulesOf[codec.ArrayRules](t, keyword.Arrays), func(int) { readValue(r, t.Elem) })
	case model.Array:
		r.Array(t.Len, t.Rules.Unique(), func(int) { readValue(r, t.Elem) })
	case model.Map:
		n := 0
		codec.Map(r, new(map[int]struct{}), codecRange(t.Rules.Size()),
			func(key *int) { readValue(r, t.Key); n++; *key = n }, func(*struct{}) { readValue(r, t.Elem) })
	case model.Struct:
		r.Counted(codecRange(t.Rules.Size()), func() {
			r.Object(&codec.ObjectRules{Properties: t.Def.Properties(), HasOneof: t.Def.HasOneof()}, func(name string) {
				readValue(r, t.Def.Fields[slices.IndexFunc(t.Def.Fields, func(f *model.Field) bool { return f.Name == name })].Type)
			})
		})
	case model.Union:
		readUnion(r, t.Def)
	case model.Recursive:
		readValue(r, t.Def.Body)
	default:
		readScalar(r, t)
	}
}

func readScalar(r *codec.Reader, t *model.Type) {
	switch takes := model.TypeSet(t.JSONTypes()); takes {
	case codec.TypeString:
		r.String(stringRules(t))
	case codec.TypeInteger, codec.TypeNumber:
		r.Number(takes, numberRules(t))
	default:
		r.Skip(takes)
	}
}

func readUnion(r *codec.Reader, def *model.Def) {
	names := lists.Map(def.Variants, func(v *model.Variant) string { return v.Name })
	read := func(name string) { readValue(r, def.Variants[slices.Index(names, name)].Type) }
	if def.Discriminator != "" {
		r.Tagged(def.Discriminator, &codec.StringRules{Enum: append([]string{}, names...)}, read)
		return
	}
	variants := make([]codec.Variant, len(names))
	for i, v := range def.Variants {
		variants[i] = codec.Variant{Name: v.Name, Types: model.TypeSet(v.Type.JSONTypes())}
		if t := v.Type.EncodedAs(); t.Kind == model.Struct {
			variants[i].Properties = t.Def.Properties()
		}
	}
	r.Union(variants, read)
}

func stringRules(t *model.Type) *codec.StringRules {
	return rulesOf[codec.StringRules](t, keyword.Strings)
}

func numberRules(t *model.Type) *codec.NumberRules {
	return rulesOf[codec.NumberRules](t, keyword.Numbers)
}

// rulesOf builds the struct of rules that generated code would declare.
func rulesOf[T any](t *model.Type, family keyword.Family) *T {
	rules := new(T)
	for _, field := range t.Bounded(true).Fields(family) {
		if size, ok := field.Value.(model.Range); ok {
			field.Value = codecRange(size)
		}
		reflect.ValueOf(rules).Elem().FieldByName(field.Name).Set(reflect.ValueOf(field.Value))
	}
	return rules
}

func codecRange(size model.Range) codec.Range {
	switch {
	case size.Min != nil && size.Max != nil:
		return codec.Between(*size.Min, *size.Max)
	case size.Min != nil:
		return codec.AtLeast(*size.Min)
	case size.Max != nil:
		return codec.AtMost(*size.Max)
	}
	return codec.Range{}
}
