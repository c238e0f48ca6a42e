package einotool

import (
	"encoding/json"

	"github.com/eino-contrib/jsonschema"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// convertSchema returns source in eino's own type, whose fields the chat models read.
func convertSchema(source *jsontree.Value) (*jsonschema.Schema, error) {
	s := new(jsonschema.Schema)
	if err := json.Unmarshal([]byte(source.String()), s); err != nil {
		return nil, err
	}
	data, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	kept, err := jsontree.Parse(string(data))
	if err != nil {
		return nil, err
	}
	restore(s, source, kept)
	return s, nil
}

// restore puts back what decoding source into s has lost; kept is what s encodes as.
func restore(s *jsonschema.Schema, source, kept *jsontree.Value) {
	if s == nil || source.Kind != jsontree.Object {
		return
	}
	s.Extras = map[string]any{} // Even when empty, it keeps {} from becoming true, which some APIs refuse.
	for _, m := range source.Members {
		switch {
		case kept.Get(m.Key) == nil:
			s.Extras[m.Key] = exact(m.Value)
		case m.Key == "const":
			s.Const = exact(m.Value)
		case m.Key == "default":
			s.Default = exact(m.Value)
		case m.Key == "enum":
			s.Enum = exactItems(m.Value)
		case m.Key == "examples":
			s.Examples = exactItems(m.Value)
		}
	}
	single := map[string]*jsonschema.Schema{"items": s.Items, "additionalProperties": s.AdditionalProperties, "propertyNames": s.PropertyNames, "not": s.Not}
	lists := map[string][]*jsonschema.Schema{"anyOf": s.AnyOf, "oneOf": s.OneOf, "allOf": s.AllOf, "prefixItems": s.PrefixItems}
	for _, sub := range schemas.Inner(source) {
		inner := kept.Get(sub.Keyword)
		switch sub.Keyword {
		case "properties":
			restore(s.Properties.Value(sub.Name), sub.Schema, inner.Get(sub.Name))
		case "$defs":
			restore(s.Definitions[sub.Name], sub.Schema, inner.Get(sub.Name))
		default:
			restore(single[sub.Keyword], sub.Schema, inner)
		}
	}
	for keyword, list := range lists {
		for i, item := range list {
			restore(item, source.Get(keyword).Items[i], kept.Get(keyword).Items[i])
		}
	}
}

// exact returns a value that encodes as v does, where a float64 would round a large integer.
func exact(v *jsontree.Value) any {
	if v.Kind == jsontree.String {
		return v.Text
	}
	return json.RawMessage(v.String())
}

func exactItems(array *jsontree.Value) (values []any) {
	for _, item := range array.Items {
		values = append(values, exact(item))
	}
	return values
}
