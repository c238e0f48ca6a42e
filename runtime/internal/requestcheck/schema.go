package requestcheck

import (
	"slices"
	"strings"
)

type strictness int

const (
	loose       strictness = iota
	closed                 // no object allows other properties
	allRequired            // and each requires all of its own
)

// when returns s for a tool that is strict.
func (s strictness) when(tool node) strictness {
	if tool.get("strict").value == true {
		return s
	}
	return loose
}

// schema checks an input schema for what no API takes, and for what a strict mode adds.
func (c *checker) schema(root node, mode strictness) {
	c.require(root.text("type") == "object" && root.get("properties").isObject(), root, "a schema must be an object with properties")
	used := map[string]bool{}
	var visit func(s node)
	visit = func(s node) {
		c.require(!s.has("nullable"), s, "nullable is not JSON Schema")
		if s.has("$ref") {
			name, found := strings.CutPrefix(s.text("$ref"), "#/$defs/")
			c.require(found && root.get("$defs").has(name), s, "a reference must lead into $defs")
			c.require(mode == loose || len(s.keys()) == 1, s, "a reference must stand alone")
			if !used[name] {
				used[name] = true
				visit(root.get("$defs").get(name))
			}
		}
		if mode != loose {
			c.require(!s.has("oneOf") && !s.has("not"), s, "strict mode has no oneOf or not")
			c.require(s.text("type") != "object" || s.get("additionalProperties").value == false, s, "an object must be closed")
		}
		for _, name := range s.get("properties").keys() {
			isRequired := slices.ContainsFunc(s.list("required"), func(n node) bool { return n.value == name })
			c.require(mode != allRequired || isRequired, s, "the property "+name+" must be required")
			visit(s.get("properties").get(name))
		}
		for _, inner := range slices.Concat(s.list("anyOf"), s.list("oneOf"), s.list("allOf"), []node{s.get("items"), s.get("additionalProperties"), s.get("not")}) {
			if inner.isObject() {
				visit(inner)
			}
		}
	}
	visit(root)
	for _, name := range root.get("$defs").keys() {
		c.require(used[name], root, "the definition "+name+" must be used")
	}
}
