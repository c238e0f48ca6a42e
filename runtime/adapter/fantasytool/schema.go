package fantasytool

import (
	"bytes"
	"encoding/json"
	"math"

	"github.com/toolgen/toolgen/runtime/provider"
)

// object is the only form in which fantasy's providers read a schema.
type object = map[string]any

// schemaFor returns a schema in the form that survives fantasy's provider for that API.
func schemaFor(format provider.Format, source []byte) object {
	root := decodeSchema(source)
	if format == provider.Gemini {
		root = forGoogle(root)
	}
	listed, _ := root["required"].([]any)
	required := []string{} // The providers ignore any other type.
	for _, name := range listed {
		if name, ok := name.(string); ok {
			required = append(required, name)
		}
	}
	if root["required"] = required; root["properties"] == nil {
		root["properties"] = object{}
	}
	return root
}

func decodeSchema(source []byte) (root object) {
	decoder := json.NewDecoder(bytes.NewReader(source))
	decoder.UseNumber()
	_ = decoder.Decode(&root) // A set holds no schema that is not an object.
	convertNumbers(root)
	return root
}

// convertNumbers replaces each json.Number, which some SDKs encode as a string. One that a float64 would round stays JSON.
func convertNumbers(value any) any {
	switch value := value.(type) {
	case object:
		for name, member := range value {
			value[name] = convertNumbers(member)
		}
	case []any:
		for i, item := range value {
			value[i] = convertNumbers(item)
		}
	case json.Number:
		if f, err := value.Float64(); err == nil && math.Abs(f) < 1<<53 {
			return f
		}
		return json.RawMessage(value)
	}
	return value
}
