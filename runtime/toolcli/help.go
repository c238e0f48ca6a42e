package toolcli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/runtime/tool"
)

// help describes a tool to a person.
func help(program string, def tool.Definition) string {
	var b strings.Builder
	b.WriteString(def.Name)
	if def.Title != "" {
		b.WriteString(" (" + def.Title + ")")
	}
	if traits := traits(def); len(traits) > 0 {
		b.WriteString(": " + strings.Join(traits, ", "))
	}
	if def.Description != "" {
		b.WriteString("\n\n" + def.Description)
	}
	call := program + " call " + def.Name
	var flags strings.Builder
	schema := parseSchema(def.InputSchema)
	if describeFlags(&flags, schema, "", []*jsontree.Value{schema.root}); flags.Len() > 0 {
		fmt.Fprintf(&b, "\n\nUsage:\n  %s [FLAG]...\n  %[1]s JSON\n  %[1]s -\n\nFlags:\n%s", call, &flags)
	} else {
		fmt.Fprintf(&b, "\n\nUsage:\n  %s\n", call)
	}
	if len(def.Examples) > 0 {
		b.WriteString("\nExamples:\n")
	}
	for _, example := range def.Examples {
		fmt.Fprintf(&b, "  %s '%s'\n", call, strings.ReplaceAll(example, "'", `'\''`))
	}
	return b.String()
}

func traits(def tool.Definition) (traits []string) {
	add := func(applies bool, trait string) {
		if applies {
			traits = append(traits, trait)
		}
	}
	add(def.ReadOnly == tool.Yes, "read-only")
	add(def.Idempotent == tool.Yes, "idempotent")
	add(def.Destructive == tool.Yes, "destructive")
	add(def.NeedsApproval, "needs approval")
	add(def.Timeout > 0, "times out after "+def.Timeout.String())
	return traits
}

// describeFlags lists the properties of an object, and theirs in turn.
// outer holds the schemas that are being listed, so that a recursive type is listed once.
func describeFlags(b *strings.Builder, object shape, prefix string, outer []*jsontree.Value) {
	const deepest = 3 // Shared definitions can make the number of paths exponential.
	for _, name := range object.names() {
		property := object.declared(name)
		flag := "--" + prefix + name
		switch {
		case flag == "--json" || flag == "--help": // Alone, they are the command's own.
			flag += "=" + placeholder(property)
		case property.only("boolean"):
			flag += "[=false]"
		default:
			flag += " " + placeholder(property)
		}
		notes := rules(property)
		if object.requires(name) {
			notes = slices.Insert(notes, 0, "required")
		}
		if len(notes) > 0 {
			flag += " (" + strings.Join(notes, ", ") + ")"
		}
		b.WriteString("  " + flag + "\n")
		if description := property.keyword("description"); description != nil {
			for line := range strings.Lines(description.Text) {
				b.WriteString(strings.TrimRight("      "+line, " \n") + "\n")
			}
		}
		recursive := slices.ContainsFunc(property.schemas, func(s *jsontree.Value) bool { return slices.Contains(outer, s) })
		if !recursive && strings.Count(prefix, ".") < deepest {
			describeFlags(b, property, prefix+name+".", slices.Concat(outer, property.schemas))
		}
	}
}

// requires reports whether every schema that lists properties requires this one.
func (s shape) requires(name string) bool {
	return !slices.ContainsFunc(s.schemas, func(schema *jsontree.Value) bool {
		return schema.Get("properties") != nil && !schema.Get("required").Holds(name)
	})
}

func placeholder(s shape) string {
	if s.only("array") {
		return kinds(s.items()) + "..."
	}
	return kinds(s)
}

// kinds lists the values that s allows, or else the types.
func kinds(s shape) string {
	var words []string
	for _, schema := range s.schemas {
		one := shape{schemas: []*jsontree.Value{schema}}
		choices := one.choices()
		for _, choice := range choices {
			words = lists.AppendNew(words, cmp.Or(choice.Text, choice.String()))
		}
		if len(choices) > 0 {
			continue
		}
		for _, name := range one.types() {
			words = lists.AppendNew(words, strings.ToUpper(name))
		}
	}
	return cmp.Or(strings.Join(words, "|"), "JSON")
}

var ruleKeywords = []string{
	"default", "format", "contentEncoding", "pattern", "minLength", "maxLength",
	"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf",
	"minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties",
}

// rules gives validation rules by their keywords, as directives and error messages do.
func rules(s shape) (notes []string) {
	add := func(of shape, prefix string) {
		for _, keyword := range ruleKeywords {
			switch value := of.keyword(keyword); {
			case value == nil:
			case keyword == "default":
				notes = append(notes, prefix+keyword+" "+value.String())
			default:
				notes = append(notes, prefix+keyword+" "+value.Text)
			}
		}
	}
	add(s, "")
	if s.only("array") {
		items := s.items()
		add(items, "each ")
		if names := items.names(); len(names) > 0 {
			notes = append(notes, "each with properties among "+strings.Join(names, " "))
		}
	}
	return notes
}
