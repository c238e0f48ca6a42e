package fantasytool

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/runtime/provider"
)

// object is the only form in which fantasy's providers read a schema.
type object = map[string]any

// schemaFor returns a compact schema in the form that survives fantasy's provider for that API.
func schemaFor(format provider.Format, source []byte) object {
	root := decodeSchema(source)
	switch format {
	case provider.Anthropic:
		root = forAnthropic(root, source)
	case provider.Gemini:
		root = forGoogle(root)
	default:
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

var (
	escapePointer   = strings.NewReplacer("~", "~0", "/", "~1")
	unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")
)

// forAnthropic is for a provider that sends only the "properties" and "required" of a
// schema's root. The definitions move into a property, and their references follow them.
func forAnthropic(root object, source []byte) object {
	keywords := []string{"$defs", "definitions"}
	hasDefinitions := func(schema object) bool { return schema[keywords[0]] != nil || schema[keywords[1]] != nil }
	properties, _ := root["properties"].(object)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if holder, ok := properties[name].(object); !ok || hasDefinitions(holder) || !hasDefinitions(root) {
			continue
		}
		pointer := "#/properties/" + url.PathEscape(escapePointer.Replace(name))
		for _, keyword := range keywords {
			source = bytes.ReplaceAll(source, []byte(`"$ref":"#/`+keyword+"/"), []byte(`"$ref":"`+pointer+"/"+keyword+"/"))
		}
		root = decodeSchema(source)
		holder := resolve(root, pointer)
		for _, keyword := range keywords {
			if root[keyword] != nil {
				holder[keyword] = root[keyword]
				delete(root, keyword)
			}
		}
		break
	}
	return root
}

// resolve returns the schema that a reference within root points to, or nil.
func resolve(root object, ref string) object {
	pointer, err := url.PathUnescape(ref)
	steps := strings.Split(pointer, "/")
	if err != nil || steps[0] != "#" {
		return nil
	}
	for _, step := range steps[1:] {
		root, _ = root[unescapePointer.Replace(step)].(object)
	}
	return root
}
