package einotool

import (
	"encoding/json"

	"github.com/eino-contrib/jsonschema"
)

// convertSchema returns source in eino's own type, whose fields the chat models read.
func convertSchema(source json.RawMessage) (*jsonschema.Schema, error) {
	s := new(jsonschema.Schema)
	if err := json.Unmarshal(source, s); err != nil {
		return nil, err
	}
	kept, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	restore(s, source, kept)
	return s, nil
}

// restore puts back what decoding source into s has lost; kept is what s encodes as.
func restore(s *jsonschema.Schema, source, kept json.RawMessage) {
	want, have := members(source), members(kept)
	if s == nil || want == nil {
		return
	}
	s.Extras = map[string]any{} // Even when empty, it keeps {} from becoming true, which some APIs refuse.
	single := map[string]*jsonschema.Schema{"items": s.Items, "additionalProperties": s.AdditionalProperties, "propertyNames": s.PropertyNames, "not": s.Not}
	lists := map[string][]*jsonschema.Schema{"anyOf": s.AnyOf, "oneOf": s.OneOf, "allOf": s.AllOf, "prefixItems": s.PrefixItems}
	named := map[string]func(string) *jsonschema.Schema{
		"properties": s.Properties.Value, "$defs": func(name string) *jsonschema.Schema { return s.Definitions[name] },
	}
	for keyword, value := range want {
		switch {
		case have[keyword] == nil:
			s.Extras[keyword] = exact(value)
		case keyword == "const":
			s.Const = exact(value)
		case keyword == "default":
			s.Default = exact(value)
		case keyword == "enum":
			s.Enum = exactItems(value)
		case keyword == "examples":
			s.Examples = exactItems(value)
		case single[keyword] != nil:
			restore(single[keyword], value, have[keyword])
		case lists[keyword] != nil:
			keptItems := items(have[keyword])
			for i, item := range items(value) {
				restore(lists[keyword][i], item, keptItems[i])
			}
		case named[keyword] != nil:
			keptMembers := members(have[keyword])
			for name, member := range members(value) {
				restore(named[keyword](name), member, keptMembers[name])
			}
		}
	}
}

// members returns nil for what is not an object.
func members(data json.RawMessage) (object map[string]json.RawMessage) {
	_ = json.Unmarshal(data, &object)
	return object
}

// items returns nil for what is not an array.
func items(data json.RawMessage) (array []json.RawMessage) {
	_ = json.Unmarshal(data, &array)
	return array
}

// exact returns a value that encodes as data does, where a float64 would round a large integer.
func exact(data json.RawMessage) any {
	var text string
	if data[0] == '"' && json.Unmarshal(data, &text) == nil {
		return text
	}
	return data
}

func exactItems(array json.RawMessage) (values []any) {
	for _, item := range items(array) {
		values = append(values, exact(item))
	}
	return values
}
