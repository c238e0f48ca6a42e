package schema

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

type node = *jsontree.Value

// anything returns {}, and not true, which some clients refuse.
func anything() node { return jsontree.NewObject() }

func ofType(name string) node {
	s := set(anything(), "type", jsontree.NewString(name))
	if name == "array" {
		set(s, "items", anything())
	}
	return s
}

func anyOf(schemas ...node) node { return set(anything(), "anyOf", jsontree.NewArray(schemas...)) }

func number(text string) node { return &jsontree.Value{Kind: jsontree.Number, Text: text} }

// extend adds a value to a keyword that holds a list.
func extend(s node, name string, value node) {
	if s.Get(name) == nil {
		set(s, name, jsontree.NewArray())
	}
	s.Get(name).Items = append(s.Get(name).Items, value)
}

func describe(s node, text string) {
	if text != "" {
		set(s, "description", jsontree.NewString(text))
	}
}

func orNull(s node) node {
	switch variants := s.Get("anyOf"); {
	case variants == nil && s.Get("type") == nil && s.Get("$ref") == nil:
	case variants == nil:
		return anyOf(s, ofType("null"))
	case !slices.ContainsFunc(variants.Items, func(s node) bool { return s.GetText("type") == "null" }):
		extend(s, "anyOf", ofType("null"))
	}
	return s
}

func anyOfTypes(names []string) node {
	s := anything()
	for _, name := range names {
		if name != "null" {
			extend(s, "anyOf", ofType(name))
		}
	}
	if slices.Contains(names, "null") {
		extend(s, "anyOf", ofType("null"))
	}
	return s
}
