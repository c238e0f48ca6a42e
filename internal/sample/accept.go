package sample

import (
	"cmp"
	"encoding/base64"
	"math/big"
	"slices"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/format"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// mostReferences ends a cycle of schemas that apply to one value.
const mostReferences = 16

func (s *Schema) accepts(schema, v *value) bool { return s.acceptsInPlace(schema, v, 0) }

func (s *Schema) acceptsInPlace(schema, v *value, depth int) bool {
	switch {
	case schema == nil:
		return true
	case schema.Kind != jsontree.Object:
		return schema.Text != "false"
	case depth > mostReferences || !hasType(schema, v):
		return false
	}
	holds := func(inner *value) bool { return s.acceptsInPlace(inner, v, depth+1) }
	holding := func(list *value) (n int) {
		for _, inner := range list.Items {
			if holds(inner) {
				n++
			}
		}
		return n
	}
	for _, keyword := range schema.Members {
		ok := true
		switch argument := keyword.Value; keyword.Key {
		case "$ref":
			ok = holds(schemas.Target(s.root, schema))
		case "allOf":
			ok = holding(argument) == len(argument.Items)
		case "anyOf":
			ok = slices.ContainsFunc(argument.Items, holds)
		case "oneOf":
			ok = holding(argument) == 1
		case "not":
			ok = !holds(argument)
		case "if":
			if holds(argument) {
				ok = holds(schema.Get("then"))
			} else {
				ok = holds(schema.Get("else"))
			}
		case "dependentRequired", "dependentSchemas", "dependencies":
			ok = !slices.ContainsFunc(argument.Members, func(m jsontree.Member) bool {
				return v.Get(m.Key) != nil && (!hasAll(v, m.Value.Items) || !holds(m.Value))
			})
		case "const":
			ok = identity(argument) == identity(v)
		case "enum":
			own := identity(v)
			ok = slices.ContainsFunc(argument.Items, func(item *value) bool { return identity(item) == own })
		}
		if !ok {
			return false
		}
	}
	switch v.Kind {
	case jsontree.String:
		return s.acceptsString(schema, v.Text)
	case jsontree.Number:
		return acceptsNumber(schema, rational(v))
	case jsontree.Array:
		return s.acceptsArray(schema, v)
	case jsontree.Object:
		return s.acceptsObject(schema, v)
	}
	return true
}

func hasType(schema, v *value) bool {
	names := schema.Get("type").Texts()
	if names == nil || slices.Contains(names, v.Kind.String()) {
		return true
	}
	n := rational(v)
	return n != nil && n.IsInt() && slices.Contains(names, "integer")
}

func hasAll(object *value, names []*value) bool {
	return lists.All(jsontree.Texts(names), func(name string) bool { return object.Get(name) != nil })
}

func within(schema *value, of string, n int) bool {
	low, high := counts(schema, of)
	return low <= n && n <= high
}

func (s *Schema) acceptsString(schema *value, text string) bool {
	if f, enforced := format.Lookup(schema.GetText("format")); enforced && !f.Valid(text) {
		return false
	}
	if schema.GetText("contentEncoding") == "base64" {
		if data, err := base64.StdEncoding.DecodeString(text); err != nil || base64.StdEncoding.EncodeToString(data) != text {
			return false
		}
	}
	if matcher := s.compile(schema.GetText("pattern")).matcher; matcher != nil && !matcher.Match(text) {
		return false
	}
	return within(schema, "Length", utf8.RuneCountInString(text))
}

func acceptsNumber(schema *value, n *big.Rat) bool {
	if n == nil {
		return false
	}
	compares := func(keyword string, allowed ...int) bool {
		bound := rational(schema.Get(keyword))
		return bound == nil || slices.Contains(allowed, n.Cmp(bound))
	}
	step := rational(schema.Get("multipleOf"))
	return compares("minimum", 0, 1) && compares("exclusiveMinimum", 1) && compares("maximum", -1, 0) && compares("exclusiveMaximum", -1) &&
		(step == nil || step.Sign() == 0 || new(big.Rat).Quo(n, step).IsInt())
}

func (s *Schema) acceptsArray(schema, v *value) bool {
	for i, item := range v.Items {
		if !s.accepts(itemSchema(schema, i), item) {
			return false
		}
	}
	if wanted := schema.Get("contains"); wanted != nil && len(s.accepted(wanted, v.Items)) == 0 {
		return false
	}
	return within(schema, "Items", len(v.Items)) && (!isUnique(schema) || len(distinct(v.Items)) == len(v.Items))
}

func isUnique(schema *value) bool { return schema.GetText("uniqueItems") == "true" }

func itemSchema(schema *value, i int) *value { return cmp.Or(schemas.Item(schema, i), anything) }

func (s *Schema) acceptsObject(schema, v *value) bool {
	for _, m := range v.Members {
		if !s.accepts(schema.Get("propertyNames"), jsontree.NewString(m.Key)) || !s.accepts(s.propertySchema(schema, m.Key), m.Value) {
			return false
		}
	}
	return hasAll(v, schema.GetItems("required")) && within(schema, "Properties", len(v.Members))
}

func (s *Schema) propertySchema(schema *value, name string) *value {
	if declared := schema.Get("properties").Get(name); declared != nil {
		return declared
	}
	for _, m := range schema.GetMembers("patternProperties") {
		if matcher := s.compile(m.Key).matcher; matcher != nil && matcher.Match(name) {
			return m.Value
		}
	}
	return cmp.Or(schema.Get("additionalProperties"), anything)
}
