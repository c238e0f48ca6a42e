package provider

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// subschemas returns the schemas directly inside s. It goes by position, since
// a property, a default or an example may look like a keyword.
func subschemas(s *value) []*value {
	var inner []*value
	for _, m := range s.Members {
		switch m.Key {
		case "properties", "patternProperties", "dependentSchemas", "$defs", "definitions":
			for _, named := range m.Value.Members {
				inner = append(inner, named.Value)
			}
		case "anyOf", "oneOf", "allOf", "prefixItems":
			inner = append(inner, m.Value.Items...)
		case "items", "additionalProperties", "propertyNames", "contains", "not", "if", "then", "else",
			"unevaluatedItems", "unevaluatedProperties":
			inner = append(inner, m.Value)
		}
	}
	return inner
}

// each calls visit for s and for every schema inside it, without following references.
func each(s *value, visit func(*value)) {
	visit(s)
	for _, inner := range subschemas(s) {
		each(inner, visit)
	}
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// resolve returns the schema that s refers to, or nil if there is none within root.
func resolve(root, s *value) *value {
	ref, err := url.PathUnescape(s.GetText("$ref"))
	tokens := strings.Split(ref, "/")
	if err != nil || tokens[0] != "#" {
		return nil
	}
	target := root
	for _, token := range tokens[1:] {
		if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(items(target)) {
			target = target.Items[i]
		} else {
			target = target.Get(unescapePointer.Replace(token))
		}
	}
	return target
}

func hasType(s *value, name string) bool { return holds(s.Get("type"), name) }

func hasAny(s *value, keywords ...string) bool {
	return slices.ContainsFunc(keywords, func(k string) bool { return s.Get(k) != nil })
}

func isFalse(s *value) bool { return s != nil && s.Kind == jsontree.Bool && s.Text == "false" }

func isRequired(s *value, property string) bool { return holds(s.Get("required"), property) }

// admitsNull reports whether s names null among its values.
func admitsNull(root, s *value) bool {
	seen := map[*value]bool{}
	var admits func(*value) bool
	admits = func(s *value) bool {
		if s == nil || seen[s] {
			return false
		}
		seen[s] = true
		if enum := s.Get("enum"); enum != nil {
			return slices.ContainsFunc(enum.Items, func(v *value) bool { return v.Kind == jsontree.Null })
		}
		return hasType(s, "null") || admits(resolve(root, s)) ||
			slices.ContainsFunc(items(s.Get("anyOf")), admits) || slices.ContainsFunc(items(s.Get("oneOf")), admits)
	}
	return admits(s)
}

// place is a schema, and how it is reached from the root.
type place struct {
	schema *value
	path   []string // property names
	owner  *value   // the object, if schema is that of a property
	cycle  bool     // schema refers to one that encloses it
}

// walk visits the schemas that arguments can meet. A schema with many references
// to it is visited once, or the walk could take exponential time.
func walk(root *value, visit func(place)) {
	open := map[*value]bool{} // false once left
	var enter func(s *value, path []string, owner *value)
	enter = func(s *value, path []string, owner *value) {
		if _, seen := open[s]; seen || s == nil || isFalse(s) {
			return
		}
		open[s] = true
		target := resolve(root, s)
		visit(place{s, path, owner, open[target]})
		for _, p := range members(s.Get("properties")) {
			enter(p.Value, append(slices.Clip(path), p.Key), s)
		}
		for _, inner := range unnamed(root, s) {
			enter(inner, path, nil)
		}
		open[s] = false
	}
	enter(root, nil, nil)
}

// unnamed returns the schemas that s leads to other than through a property. Some may be nil.
func unnamed(root, s *value) []*value {
	return slices.Concat(
		[]*value{resolve(root, s), s.Get("items"), s.Get("additionalProperties")},
		items(s.Get("prefixItems")), items(s.Get("anyOf")), items(s.Get("oneOf")), items(s.Get("allOf")))
}
