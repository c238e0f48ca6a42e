package einotool

import (
	"bytes"
	"encoding/json"
	"net/url"
	"strings"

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

// convertForClaude is convertSchema for eino's Claude model, which sends only the "properties" and
// "required" of a schema's root. The definitions move into a property, and their references follow them.
func convertForClaude(source json.RawMessage) (*jsonschema.Schema, error) {
	s, err := convertSchema(source)
	if err != nil || s.Definitions == nil && s.Extras["definitions"] == nil {
		return s, err
	}
	for property := s.Properties.Oldest(); property != nil; property = property.Next() {
		if p := property.Value; p == nil || p.Extras == nil || p.Definitions != nil || p.Extras["definitions"] != nil {
			continue // It is true or false, or has definitions of its own.
		}
		pointer := "#/properties/" + url.PathEscape(strings.NewReplacer("~", "~0", "/", "~1").Replace(property.Key))
		for _, keyword := range []string{"/$defs/", "/definitions/"} {
			source = bytes.ReplaceAll(source, []byte(`"$ref":"#`+keyword), []byte(`"$ref":"`+pointer+keyword)) // source is compact.
		}
		if s, err = convertSchema(source); err != nil {
			return nil, err
		}
		holder := s.Properties.Value(property.Key)
		holder.Definitions, s.Definitions = s.Definitions, nil
		if draft7 := s.Extras["definitions"]; draft7 != nil {
			holder.Extras["definitions"] = draft7
			delete(s.Extras, "definitions")
		}
		break
	}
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
