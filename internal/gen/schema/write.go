package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/invopop/jsonschema"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// writer turns schemas into JSON. Schema.MarshalJSON will not do: it orders keywords in another way, escapes
// HTML, writes {} as true, which some clients refuse, and copies each schema once for every level above it.
type writer struct {
	written map[*jsonschema.Schema]*jsontree.Value
	err     error
}

func (w *writer) schema(s *jsonschema.Schema) *jsontree.Value {
	if s == jsonschema.FalseSchema {
		return jsontree.NewBool(false)
	}
	object := jsontree.NewObject()
	for _, name := range keywordOrder {
		switch field := fieldOf(s, name); {
		case field.IsZero():
		case name == "properties": // Its type differs between the library's releases, so it cannot be named.
			properties := jsontree.NewObject()
			for p := s.Properties.Oldest(); p != nil; p = p.Next() {
				properties.Members = append(properties.Members, jsontree.Member{Key: p.Key, Value: w.schema(p.Value)})
			}
			object.Set(name, properties)
		default:
			object.Set(name, w.value(field.Interface()))
		}
	}
	w.written[s] = object
	return object
}

func (w *writer) value(value any) *jsontree.Value {
	switch value := value.(type) {
	case string:
		return jsontree.NewString(value)
	case bool:
		return jsontree.NewBool(value)
	case *uint64:
		return w.parse(strconv.FormatUint(*value, 10))
	case json.Number:
		return w.parse(string(value))
	case json.RawMessage:
		return w.parse(string(value))
	case *jsonschema.Schema:
		return w.schema(value)
	case []*jsonschema.Schema:
		return list(w, value)
	case []string:
		return list(w, value)
	case []any:
		return list(w, value)
	case jsonschema.Definitions:
		defs := jsontree.NewObject()
		for _, name := range slices.Sorted(maps.Keys(value)) {
			defs.Members = append(defs.Members, jsontree.Member{Key: name, Value: w.schema(value[name])})
		}
		return defs
	}
	w.err = errors.Join(w.err, fmt.Errorf("a keyword holds a %T", value))
	return jsontree.NewObject()
}

func list[T any](w *writer, items []T) *jsontree.Value {
	array := jsontree.NewArray()
	for _, item := range items {
		array.Items = append(array.Items, w.value(item))
	}
	return array
}

func (w *writer) parse(text string) *jsontree.Value {
	value, err := jsontree.Parse(text)
	if err != nil {
		w.err = errors.Join(w.err, err)
		return jsontree.NewObject()
	}
	return value
}
