// Package structured holds the rule for a result that must be a JSON object, as
// MCP's structured content must: any other value becomes {"result": …}.
package structured

import (
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

const key = "result"

// Form says how the results of one output schema are given.
type Form uint8

// The forms.
const (
	None    Form = iota // as text alone: there is no schema, or the result is a string
	AsIs                // the result is always an object
	Wrapped             // as {"result": …}, even where one result happens to be an object
)

// FormOf returns the form for an output schema, which is JSON or empty.
func FormOf(outputSchema string) Form {
	schema, _ := jsontree.Parse(outputSchema)
	return formOf(schema)
}

func formOf(schema *jsontree.Value) Form {
	switch {
	case schema == nil || schema.GetText("type") == "string":
		return None
	case schema.GetText("type") == "object":
		return AsIs
	}
	return Wrapped
}

// Content returns a copy of a result's JSON in this form, or nil if there is none.
func (f Form) Content(result []byte) []byte {
	switch {
	case f == None || len(result) == 0:
		return nil
	case f == AsIs:
		return slices.Clone(result)
	}
	return slices.Concat([]byte(`{"`+key+`":`), result, []byte(`}`))
}

// Path takes the wrapper off the property names that lead into content of this form.
func (f Form) Path(path []string) []string {
	if f == Wrapped && len(path) > 0 {
		return path[1:]
	}
	return path
}

// Object returns compact JSON as an object, for a caller that has no schema to go by. It is nil for no JSON.
func Object(result []byte) []byte {
	if len(result) > 0 && result[0] == '{' {
		return AsIs.Content(result)
	}
	return Wrapped.Content(result)
}

// Schema returns the schema of the content for an output schema, which it may change. It is nil for [None].
func Schema(output *jsontree.Value) *jsontree.Value {
	switch formOf(output) {
	case None:
		return nil
	case AsIs:
		return output
	}
	// $defs stays at the root; whatever else a reference can name moves down.
	schemas.Walk(output, func(s *jsontree.Value) {
		ref := s.GetText("$ref")
		if ref == "#" || strings.HasPrefix(ref, "#/") && !strings.HasPrefix(ref, "#/$defs/") {
			s.Set("$ref", jsontree.NewString("#/properties/"+key+ref[1:]))
		}
	})
	wrapper := jsontree.NewObject()
	lift := func(keyword string) {
		if v := output.Delete(keyword); v != nil {
			wrapper.Set(keyword, v)
		}
	}
	lift("$schema")
	wrapper.Set("type", jsontree.NewString("object")).
		Set("properties", jsontree.NewObject().Set(key, output)).
		Set("required", jsontree.NewArray(jsontree.NewString(key))).
		Set("additionalProperties", jsontree.NewBool(false))
	lift("$defs")
	return wrapper
}

// Types holds the JSON types that an output schema admits. Nil admits any.
type Types []string

// TypesOf returns nil if some variant of the schema names no type.
func TypesOf(outputSchema string) (types Types) {
	root, _ := jsontree.Parse(outputSchema)
	untyped := false
	schemas.Alternatives(root, root, func(s *jsontree.Value) bool {
		switch named := s.Get("type"); {
		case named != nil:
			for _, name := range named.Texts() {
				types = append(types, strings.Replace(name, "integer", "number", 1))
			}
		case schemas.Target(root, s) != nil || s.HasAny("anyOf", "oneOf"):
			return true
		default:
			untyped = true
		}
		return false
	})
	if untyped {
		return nil
	}
	return types
}

// Admit goes by type alone, which is what middleware that returns text gets wrong.
func (t Types) Admit(data []byte) bool {
	return len(data) > 0 && (t == nil || slices.Contains(t, jsontree.KindOf(data[0]).String()))
}

// The name and description of the property that tells a client what a server has cut from structured content.
const (
	CutKey         = "_truncated"
	CutDescription = "What was cut from this result, if anything."
)
