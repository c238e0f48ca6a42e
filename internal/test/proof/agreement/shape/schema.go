package shape

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Expected returns a schema of what t's source says. Without it, a keyword
// that both the generated schema and the decoder dropped would go unseen.
func (t *Type) Expected() string {
	w := schemaWriter{names: map[*Type]string{}, defs: map[string]any{}}
	root := w.schema(t)
	root["$defs"] = w.defs
	data, err := json.Marshal(root)
	if err != nil {
		panic(err)
	}
	return string(data)
}

type schemaWriter struct {
	names map[*Type]string
	defs  map[string]any
}

func (w *schemaWriter) schema(t *Type) map[string]any {
	if t = t.Wire(); t.Def == nil && !t.recursive {
		return w.body(t)
	}
	if w.names[t] == "" {
		w.names[t] = "d" + strconv.Itoa(len(w.names))
		w.defs[w.names[t]] = w.body(t)
	}
	return map[string]any{"$ref": "#/$defs/" + w.names[t]}
}

func (w *schemaWriter) body(t *Type) map[string]any {
	s := map[string]any{}
	maps.Copy(s, t.Schema)
	switch t.Kind {
	case Slice, Array:
		s["items"] = w.schema(t.Elem)
	case Map:
		s["propertyNames"], s["additionalProperties"] = w.schema(t.Key), w.schema(t.Elem)
	case Struct:
		properties, required := map[string]any{}, []string{}
		for _, p := range t.Def.Properties {
			if properties[p.Name] = w.schema(p.Type); p.Nullable {
				properties[p.Name] = map[string]any{"anyOf": []any{properties[p.Name], typed("null")}}
			}
			if p.Required {
				required = append(required, p.Name)
			}
		}
		s["properties"], s["required"], s["additionalProperties"] = properties, required, false
	case Union:
		var variants []any
		for _, v := range t.Def.Variants {
			variant := w.body(v.Type)
			if key := t.Def.Discriminator; key != "" {
				variant["properties"].(map[string]any)[key] = map[string]any{"const": v.Name}
				variant["required"] = append(variant["required"].([]string), key)
			}
			variants = append(variants, variant)
		}
		s["oneOf"] = variants
	}
	return s
}

// Compile checks a schema against the metaschema of draft 2020-12, and returns a validator that asserts formats.
func Compile(schema string) (*jsonschema.Schema, error) {
	doc, err := jsonschema.UnmarshalJSON(strings.NewReader(schema))
	if err != nil {
		return nil, err
	}
	c := jsonschema.NewCompiler()
	c.DefaultDraft(jsonschema.Draft2020)
	c.AssertFormat()
	c.UseRegexpEngine(func(pattern string) (jsonschema.Regexp, error) { return regexp.Compile(cmp.Or(inGo[pattern], pattern)) })
	if err := c.AddResource("urn:schema", doc); err != nil {
		return nil, err
	}
	return c.Compile("urn:schema")
}

// Validate checks JSON text, with its numbers exact.
func Validate(schema *jsonschema.Schema, text string) error {
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
