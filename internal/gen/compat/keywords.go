package compat

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// typedKeywords are those that constrain one JSON type, and say nothing about the others.
var typedKeywords = map[string]struct{ constrains, holds jsontree.Kind }{
	"minimum":          {jsontree.Number, jsontree.Number},
	"maximum":          {jsontree.Number, jsontree.Number},
	"exclusiveMinimum": {jsontree.Number, jsontree.Number},
	"exclusiveMaximum": {jsontree.Number, jsontree.Number},
	"multipleOf":       {jsontree.Number, jsontree.Number},

	"minLength":       {jsontree.String, jsontree.Number},
	"maxLength":       {jsontree.String, jsontree.Number},
	"pattern":         {jsontree.String, jsontree.String},
	"contentEncoding": {jsontree.String, jsontree.String},

	"items":       {jsontree.Array, jsontree.Object},
	"minItems":    {jsontree.Array, jsontree.Number},
	"maxItems":    {jsontree.Array, jsontree.Number},
	"uniqueItems": {jsontree.Array, jsontree.Bool},

	"properties":           {jsontree.Object, jsontree.Object},
	"required":             {jsontree.Object, jsontree.Array},
	"additionalProperties": {jsontree.Object, jsontree.Object},
	"propertyNames":        {jsontree.Object, jsontree.Object},
	"minProperties":        {jsontree.Object, jsontree.Number},
	"maxProperties":        {jsontree.Object, jsontree.Number},
}

// wellFormed reports whether a keyword has the sort of value that JSON Schema gives it.
func wellFormed(m jsontree.Member) bool {
	v := m.Value
	switch m.Key {
	case "type":
		return lists.All(v.Texts(), isTypeName)
	case "enum", "anyOf":
		return v.Kind == jsontree.Array
	case "format", "$ref":
		return v.Kind == jsontree.String
	case "items", "additionalProperties", "propertyNames":
		return v.Kind == jsontree.Object || v.Kind == jsontree.Bool
	case "required":
		return v.Kind == jsontree.Array && lists.All(v.Items, func(name *jsontree.Value) bool { return name.Kind == jsontree.String })
	case "multipleOf":
		return v.Kind == jsontree.Number && number(v).Sign() > 0
	}
	typed, ok := typedKeywords[m.Key]
	return !ok || v.Kind == typed.holds
}

func isTypeName(name string) bool {
	return slices.Contains([]string{"null", "boolean", "integer", "number", "string", "array", "object"}, name)
}

// narrow returns a copy of base with the keywords of source added, or nil if they rule it out.
func (c *compiler) narrow(base *shape, source *jsontree.Value, keywords []jsontree.Member) *shape {
	s := *base
	s.source = source
	s.facets = map[string]*jsontree.Value{}
	maps.Copy(s.facets, base.facets)
	s.code = map[string][]*jsontree.Value{}
	maps.Copy(s.code, base.code)
	s.required, s.unknown = slices.Clip(s.required), slices.Clip(s.unknown)
	for _, m := range keywords {
		if typed, ok := typedKeywords[m.Key]; ok && typed.constrains != s.kind {
			continue
		}
		if c.locked && slices.Contains(lock.Keywords, m.Key) {
			if s.kind != jsontree.Null {
				s.code[m.Key] = slices.Concat(s.code[m.Key], m.Value.Items)
			}
			continue
		}
		switch m.Key {
		case "type":
			if !s.keepTypes(m.Value.Texts()) {
				return nil
			}
		case "enum":
			if !s.keepValues(m.Value.Items...) {
				return nil
			}
		case "const":
			if !s.keepValues(m.Value) {
				return nil
			}
		default:
			if !c.add(&s, base, m) {
				s.unknown = append(s.unknown, unknown{m.Key, m.Value, schemas.Canonical(m.Value, c.root)})
			}
		}
	}
	if inside := dynamic[s.goType()]; inside != nil {
		s.items, s.rest = inside, inside
	}
	return &s
}

// keepTypes restricts s to the named types, and reports whether anything is left.
func (s *shape) keepTypes(names []string) bool {
	if slices.Contains(names, s.kind.String()) {
		return true
	}
	s.integer = s.kind == jsontree.Number && slices.Contains(names, "integer")
	return s.integer
}

// keepValues restricts s to values, and reports whether anything is left.
func (s *shape) keepValues(values ...*jsontree.Value) bool {
	values = slices.DeleteFunc(slices.Clone(values), func(v *jsontree.Value) bool { return v.Kind != s.kind })
	if s.enum != nil {
		values = without(values, without(values, s.enum))
	}
	if s.kind != jsontree.Null { // An enum of a type's only value adds nothing.
		s.enum = values
	}
	return len(values) > 0
}

// add records a keyword in s. It reports false for one that is unknown, or that
// cannot be merged with what s has from base.
func (c *compiler) add(s, base *shape, m jsontree.Member) bool {
	setOnce := func(field **schema) bool {
		if *field != nil {
			return false
		}
		*field = c.later(m.Value)
		return true
	}
	// The meaning of additionalProperties depends on the properties written beside it.
	declared := base.properties != nil || base.rest != nil

	switch m.Key {
	case "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties":
		s.lower = tighter(s.lower, &bound{m.Key, m.Value.Text, number(m.Value), strings.HasPrefix(m.Key, "exclusive")})
	case "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties":
		s.upper = tighter(s.upper, &bound{m.Key, m.Value.Text, negate(number(m.Value)), strings.HasPrefix(m.Key, "exclusive")})
	case "uniqueItems":
		if m.Value.Text == "true" {
			s.facets[m.Key] = m.Value
		}
	case "multipleOf", "pattern", "format", "contentEncoding":
		if m.Key == "format" && s.kind == jsontree.Null {
			break
		}
		if had := s.facets[m.Key]; had != nil {
			return canonical(had) == canonical(m.Value)
		}
		s.facets[m.Key] = m.Value
	case "items":
		return setOnce(&s.items)
	case "propertyNames":
		return setOnce(&s.keys)
	case "additionalProperties":
		return !declared && setOnce(&s.rest)
	case "properties":
		if declared || s.properties != nil {
			return false
		}
		s.properties = map[string]*schema{}
		for _, p := range m.Value.Members {
			if s.properties[p.Key] == nil {
				s.names = append(s.names, p.Key)
			}
			s.properties[p.Key] = c.later(p.Value)
		}
	case "required":
		s.required = append(s.required, jsontree.Texts(m.Value.Items)...)
	default:
		return false
	}
	return true
}
