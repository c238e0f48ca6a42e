package fitting_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
)

type object = map[string]any

// kind is a schema, and a way to make values that mostly satisfy it.
type kind struct {
	schema any
	value  func() any
}

type sampler struct {
	*rand.Rand
	defs object
}

func pick[T any](s *sampler, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *sampler) length() int { return s.IntN(pick(s, 4, 40, 900)) }

func (s *sampler) text(least int) string {
	var b strings.Builder
	for range least + s.length() {
		b.WriteString(pick(s, "a", "b", "c", " ", "é", "語", "😀", "\n", `"`, "\x01", "\u2028"))
	}
	return b.String()
}

func (s *sampler) leaf() kind {
	least, listed := s.IntN(60), s.text(0)
	return pick(s,
		kind{true, func() any { return s.text(0) }},
		kind{object{"type": "integer"}, func() any { return s.IntN(1e6) }},
		kind{object{"type": []any{"string", "null"}}, func() any { return pick[any](s, nil, s.text(0)) }},
		kind{object{"type": "string", "minLength": least}, func() any { return s.text(least) }},
		kind{object{"enum": []any{listed, 1}}, func() any { return listed }},
		kind{object{"const": []any{listed, listed}}, func() any { return []any{listed, listed} }},
		kind{object{"type": "string", "format": "date-time"}, func() any { return "2026-01-31T09:30:00." + strings.Repeat("1", 1+least) + "Z" }},
		kind{object{"type": "string", "pattern": "^(abc)+$"}, func() any { return strings.Repeat("abc", 1+s.length()) }},
		kind{object{"type": "string", "pattern": "z$"}, func() any { return s.text(0) + "z" }},
		kind{object{"type": "string", "contentEncoding": "base64", "minLength": least}, func() any {
			return base64.StdEncoding.EncodeToString([]byte(s.text(least)))
		}},
	)
}

func (s *sampler) kind(depth int) kind {
	if depth == 0 {
		return s.leaf()
	}
	a, b := s.kind(depth-1), s.kind(s.IntN(depth))
	least := pick(s, 0, 0, 1, 3)
	many := func() (all []any) {
		for range least + s.IntN(pick(s, 3, 40/depth/depth)) {
			all = append(all, a.value())
		}
		return append([]any{}, all...)
	}
	list := func() any { return many() }
	either := func() any { return pick(s, a, b).value() }
	entries := func() any {
		m := object{"z": a.value(), "y": a.value()}
		for i, v := range many() {
			m[fmt.Sprint("k/~", i)] = v
		}
		return m
	}
	variant := func(tag string, k kind) object {
		return object{"properties": object{"tag": object{"const": tag}, "v": k.schema}}
	}
	name, tag := fmt.Sprint("D", len(s.defs)), strings.Repeat("t", 80)
	s.defs[name] = a.schema
	return pick(s,
		kind{object{"type": "array", "items": a.schema, "minItems": least}, list},
		kind{object{"type": "array", "items": a.schema, "uniqueItems": true}, list},
		kind{object{"allOf": []any{object{"minItems": least}, object{"unevaluatedItems": a.schema}}}, list},
		kind{object{"items": a.schema, "contains": true, "minContains": least}, list},
		kind{object{"prefixItems": []any{b.schema}, "items": a.schema, "minItems": 2}, func() any { return append([]any{b.value(), a.value()}, many()...) }},
		kind{object{"type": "object", "additionalProperties": a.schema, "minProperties": least, "required": []any{"z"}}, entries},
		kind{object{"patternProperties": object{"^[ky]": a.schema}, "dependentRequired": object{"k/~0": []any{"y"}}}, entries},
		kind{object{"type": "object", "properties": object{"items": a.schema, "enum": b.schema}, "required": []any{"items"}, "additionalProperties": false},
			func() any { return object{"items": a.value(), "enum": b.value()} }},
		kind{object{"$ref": "#/$defs/" + name}, a.value},
		kind{object{"anyOf": []any{a.schema, b.schema}}, either},
		kind{object{"oneOf": []any{a.schema, b.schema}}, either},
		kind{object{"oneOf": []any{variant(tag, a), variant("", b), object{"type": "null"}}}, func() any { return object{"tag": tag, "v": a.value()} }},
		kind{object{"oneOf": []any{variant("", b), object{"type": "object"}}}, func() any { return object{"tag": tag, "v": b.value()} }},
		kind{object{"if": a.schema, "else": b.schema}, either},
		kind{object{}, either},
	)
}
