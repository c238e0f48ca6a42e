package dialect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Finding has the fields of provider.Finding, which documents them.
type Finding struct {
	Tool          string
	Path          []string
	Message, Hint string
	Warning       bool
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

// Check rewrites defs for the API, and returns the findings of each tool in order, then those of the whole set.
func (d *Dialect) Check(defs []tool.Definition) ([]Declaration, []Finding) {
	var tools []Declaration
	c := new(checker)
	for _, def := range defs {
		c.tool = def.Name
		t, err := d.parse(def)
		if err != nil {
			c.fail(nil, err.Error(), correctIt)
			continue
		}
		tools = append(tools, t)
		d.checkDeclaration(c, t)
	}
	c.tool = ""
	if d.checkSet != nil {
		d.checkSet(c, tools)
	}
	return tools, c.findings
}

type checker struct {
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

// Hints that several dialects give.
const (
	orNotStrict = ", or send this tool without strict mode"
	correctIt   = "correct the definition"
	sendFewer   = "send fewer tools in one request"
)

var unionKeywords = []string{"anyOf", "oneOf", "allOf"}

func (d *Dialect) checkDeclaration(c *checker, t Declaration) {
	if d.toolName != nil && !d.toolName.MatchString(t.Name) {
		c.fail(nil, fmt.Sprintf("the tool's name does not match %s", d.toolName), "rename the tool")
	}
	if t.Schema.HasAny(d.notAtRoot...) {
		c.warn(nil, "the provider may refuse an input schema that is more than a plain object at its root",
			"move the alternatives into a property")
	}
	walk(t.Schema, func(p place) {
		if p.owner != nil && d.propertyName != nil && !d.propertyName.MatchString(p.name()) {
			c.warn(p.path, fmt.Sprintf("the provider may refuse a property name that does not match %s", d.propertyName),
				"rename the property")
		}
		if d.checkSchema != nil {
			d.checkSchema(c, p)
		}
		if !d.takesAnySchema && p.schema.Get("$ref") != nil && schemas.Target(p.root, p.schema) == nil {
			report := c.warn
			if d.subset != nil && d.subset.grammar {
				report = c.fail
			}
			report(p.path, fmt.Sprintf("the reference %q leads to nothing in this schema", p.schema.GetText("$ref")), `put its target under "$defs"`)
		}
	})
	if t.Strict {
		checkStrictAsWritten(c, t.asWritten())
	}
	if d.checkTool != nil {
		d.checkTool(c, t)
	}
}

// checkStrict finds what no provider's strict mode can express.
func checkStrict(c *checker, p place) {
	switch s := p.schema; {
	case hasType(s, "object") && (!isFalse(s.Get("additionalProperties")) || s.Get("patternProperties") != nil):
		c.fail(p.path, "strict mode cannot express a map, or any object whose keys are not listed",
			"use a struct, or a list of structs with a key and a value"+orNotStrict)
	case hasType(s, "array") && s.Get("items") == nil:
		c.fail(p.path, "strict mode cannot express an array whose items have no one schema",
			"give the items a concrete type"+orNotStrict)
	case !s.HasAny("type", "anyOf", "$ref", "enum", "const"):
		c.fail(p.path, "strict mode cannot express a value that may be any JSON", "use a concrete type"+orNotStrict)
	}
}

// checkStrictAsWritten finds the values that a model could no longer write once
// each object is closed, and what strict mode does not take has moved to a description.
func checkStrictAsWritten(c *checker, root *value) {
	checked := map[*value]bool{}
	walk(root, func(p place) {
		s := p.schema
		if hasType(s, "array") && s.Get("prefixItems") != nil {
			c.fail(p.path, "strict mode cannot express an array whose items have no one schema", "use a struct"+orNotStrict)
		}
		if checked[s] || !hasType(s, "object") || s != root && s.Get("$ref") != nil {
			return
		}
		listed := map[string]bool{}
		for _, property := range s.GetMembers("properties") {
			listed[property.Key] = true
		}
		for _, part := range schemas.Applying(root, s) {
			checked[part] = true
			names := slices.Concat(keys(part.GetMembers("properties")), part.GetItems("required"))
			if i := slices.IndexFunc(names, func(name *value) bool { return !listed[name.Text] }); i >= 0 {
				c.fail(p.path, fmt.Sprintf("strict mode cannot express the property %q, which its object does not list", names[i].Text),
					`list it in the object's own "properties"`+orNotStrict)
				return
			}
		}
	})
}
