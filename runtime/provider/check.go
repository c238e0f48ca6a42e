package provider

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Finding is something about a set of tools that a format cannot express, or that its provider may refuse.
type Finding struct {
	Tool string // empty for a limit on the whole set

	// Path holds the names of the properties from the root of the input to the
	// one at fault. Arrays, maps, unions and references add nothing to it. It is
	// empty for the tool itself.
	Path []string

	Message string // what is wrong
	Hint    string // what to do about it

	// Warning is set if the limit is unconfirmed, or the tool works in spite of it. It does not stop [Definitions].
	Warning bool
}

// String returns the place, the message and the hint, on one line.
func (f Finding) String() string {
	line := f.Message
	if len(f.Path) > 0 {
		line = strings.Join(f.Path, ".") + ": " + line
	}
	if f.Tool != "" {
		line = f.Tool + ": " + line
	}
	if f.Hint != "" {
		line += "; " + f.Hint
	}
	return line
}

// Check returns what stands in the way of sending defs in one request: the
// findings of each tool in order, then those of the whole set. An unknown format is a finding too.
func Check(f Format, defs []tool.Definition) []Finding {
	d, err := lookUp(f)
	if err != nil {
		return []Finding{{Message: err.Error()}}
	}
	_, findings := d.prepare(defs)
	return findings
}

func (d dialect) prepare(defs []tool.Definition) ([]parsed, []Finding) {
	var tools []parsed
	c := checker{dialect: d}
	for _, def := range defs {
		c.tool = def.Name
		t, err := d.parse(def)
		if err != nil {
			c.fail(nil, err.Error(), "correct the definition")
			continue
		}
		tools = append(tools, t)
		c.checkTool(t)
	}
	c.tool = ""
	c.checkSet(tools)
	return tools, c.findings
}

type checker struct {
	dialect
	tool     string
	findings []Finding
}

func (c *checker) fail(path []string, message, hint string) {
	c.add(Finding{c.tool, path, message, hint, false})
}

func (c *checker) warn(path []string, message, hint string) {
	c.add(Finding{c.tool, path, message, hint, true})
}

// add keeps one error for a property, so that a map of any values is not reported
// twice, and one warning of each kind, however many variants have the fault.
func (c *checker) add(f Finding) {
	if !slices.ContainsFunc(c.findings, func(g Finding) bool {
		bothFail := len(f.Path) > 0 && !f.Warning && !g.Warning
		return g.Tool == f.Tool && slices.Equal(g.Path, f.Path) && (bothFail || g.Message == f.Message)
	}) {
		c.findings = append(c.findings, f)
	}
}

const orNotStrict = ", or send this tool without strict mode"

func (c *checker) checkTool(t parsed) {
	if c.api == MCP {
		return
	}
	if !c.toolName.MatchString(t.Name) {
		c.fail(nil, fmt.Sprintf("the tool's name does not match %s", c.toolName), "rename the tool")
	}
	if c.api != Gemini && hasAny(t.input, "anyOf", "oneOf", "allOf") || c.isOpenAI() && hasAny(t.input, "enum", "not") {
		c.warn(nil, "the provider may refuse an input schema that is more than a plain object at its root",
			"move the alternatives into a property")
	}
	walk(t.input, func(p place) {
		c.checkName(p)
		switch {
		case c.strict:
			c.checkStrict(t.input, p)
		case c.isOpenAI() && hasType(p.schema, "array") && p.schema.Get("items") == nil:
			c.warn(p.path, `OpenAI may refuse an array without "items"`, `add "items" to its schema`)
		case c.api == Gemini && requiresItself(t.input, p.schema):
			c.warn(p.path, "Gemini may refuse a type that contains itself through required properties",
				"make the property optional")
		}
	})
	if c.strict && c.isOpenAI() {
		c.checkDefaults(t)
		c.checkOpenAISize(t.input)
	}
}

func (c *checker) checkName(p place) {
	if p.owner != nil && c.propertyName != nil && !c.propertyName.MatchString(p.path[len(p.path)-1]) {
		c.warn(p.path, fmt.Sprintf("the provider may refuse a property name that does not match %s", c.propertyName),
			"rename the property")
	}
}

func (c *checker) checkStrict(root *value, p place) {
	s := p.schema
	switch {
	case p.cycle && c.api == Anthropic:
		c.fail(p.path, "Anthropic's strict mode cannot express a type that contains itself",
			"use a flat list whose items name their parent"+orNotStrict)
	case s.Get("$ref") != nil && resolve(root, s) == nil:
		c.fail(p.path, fmt.Sprintf("the reference %q leads to nothing in this schema", s.GetText("$ref")),
			`put its target under "$defs"`)
	case hasType(s, "object") && (!isFalse(s.Get("additionalProperties")) || s.Get("patternProperties") != nil):
		c.fail(p.path, "strict mode cannot express a map, or any object whose keys are not listed",
			"use a struct, or a list of structs with a key and a value"+orNotStrict)
	case hasType(s, "array") && s.Get("items") == nil:
		c.fail(p.path, "strict mode cannot express an array whose items have no one schema",
			"give the items a concrete type"+orNotStrict)
	case !hasAny(s, "type", "anyOf", "$ref", "enum", "const"):
		c.fail(p.path, "strict mode cannot express a value that may be any JSON", "use a concrete type"+orNotStrict)
	}
}

// checkDefaults reads the schema as it was written, since the rewritten one requires every property.
func (c *checker) checkDefaults(t parsed) {
	root, _ := jsontree.Parse(t.InputSchema) // It has been parsed once.
	walk(root, func(p place) {
		fallback := p.schema.Get("default")
		if p.owner != nil && !isRequired(p.owner, p.path[len(p.path)-1]) &&
			fallback != nil && fallback.Kind != jsontree.Null && admitsNull(root, p.schema) {
			c.warn(p.path, "the default never applies: OpenAI's strict mode sends every property, and null is a value of this one",
				"drop the default or nullable"+orNotStrict)
		}
	})
}

// requiresItself reports whether s is a reference that leads back to itself through no optional property.
func requiresItself(root, s *value) bool {
	seen := map[*value]bool{}
	var leadsBack func(*value) bool
	leadsBack = func(from *value) bool {
		if from == nil || seen[from] {
			return false
		}
		seen[from] = true
		return from == s || slices.ContainsFunc(unnamed(root, from), leadsBack) ||
			slices.ContainsFunc(members(from.Get("properties")), func(p jsontree.Member) bool {
				return isRequired(from, p.Key) && leadsBack(p.Value)
			})
	}
	return leadsBack(resolve(root, s))
}
