package markdown

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Reference returns a page that describes the tools, and the //tool:schema types.
func Reference(tools []*model.Tool, schemas []*model.Schema) (string, error) {
	var b strings.Builder
	b.WriteString("# Tools\n")
	writeGroups(&b, tools)
	for _, t := range tools {
		writeHead(&b, t.Definition)
		writeFacts(&b, t)
		if err := errors.Join(writeSchema(&b, "Arguments", t.InputSchema), writeSchema(&b, "Result", t.OutputSchema)); err != nil {
			return "", err
		}
		if len(t.Examples) > 0 {
			// Compact JSON starts with a brace and has one line, so it cannot close the fence.
			fmt.Fprintf(&b, "\n### Examples\n\n```json\n%s\n```\n", strings.Join(t.Examples, "\n"))
		}
	}
	if len(schemas) > 0 {
		b.WriteString("\n# Schemas\n")
	}
	for _, s := range schemas {
		writeHead(&b, s.Definition)
		if err := writeSchema(&b, "Properties", s.InputSchema); err != nil {
			return "", err
		}
	}
	return b.String(), nil
}

func writeHead(b *strings.Builder, d tool.Definition) {
	fmt.Fprintf(b, "\n## %s\n", Code(d.Name))
	if d.Title != "" {
		fmt.Fprintf(b, "\n**%s**\n", Cell(d.Title))
	}
	if d.Description != "" {
		fmt.Fprintf(b, "\n%s\n", Text(d.Description))
	}
}

func writeSchema(b *strings.Builder, heading, text string) error {
	if text == "" {
		return nil
	}
	schema, err := jsontree.Parse(text)
	if err != nil {
		return err
	}
	fmt.Fprintf(b, "\n### %s\n", heading)
	writeTable(b, schema)
	for _, def := range schema.GetMembers("$defs") {
		fmt.Fprintf(b, "\n#### %s\n", Code(def.Key))
		writeTable(b, def.Value)
	}
	return nil
}

func writeTable(b *strings.Builder, schema *jsontree.Value) {
	lines := rows(schema, "")
	switch {
	case schema.Get("properties") == nil:
		fmt.Fprintf(b, "\nType: %s.\n", typeOf(schema))
	case lines == nil:
		b.WriteString("\nNone.\n")
	}
	if lines != nil {
		fmt.Fprintf(b, "\n| Property | Type | Required | Description |\n|---|---|---|---|\n%s\n", strings.Join(lines, "\n"))
	}
}

// rows returns a table row for each property at any depth, under a path such as "items[].sku".
func rows(schema *jsontree.Value, path string) (lines []string) {
	if schema == nil {
		return nil
	}
	for _, p := range schema.GetMembers("properties") {
		name, required := strings.TrimPrefix(path+"."+p.Key, "."), "no"
		if schema.Get("required").Holds(p.Key) {
			required = "yes"
		}
		description := cmp.Or(p.Value.GetText("description"), p.Value.Get("items").GetText("description"))
		lines = append(lines, fmt.Sprintf("| %s | %s | %s | %s |", Code(name), typeOf(p.Value), required, Cell(description)))
		lines = append(lines, rows(p.Value, name)...)
	}
	variants := slices.DeleteFunc(slices.Clone(schema.GetItems("anyOf")), func(v *jsontree.Value) bool { return v.GetText("type") == "null" })
	for i, variant := range variants {
		if len(variants) == 1 {
			lines = append(lines, rows(variant, path)...)
		} else {
			lines = append(lines, rows(variant, fmt.Sprintf("%s(%d)", path, i+1))...)
		}
	}
	return slices.Concat(lines, rows(schema.Get("items"), path+"[]"), rows(schema.Get("additionalProperties"), path+".*"))
}

// shownElsewhere are the keywords that typeOf does not list as constraints.
var shownElsewhere = strings.Fields("$ref $defs type description anyOf items properties required additionalProperties")

func typeOf(schema *jsontree.Value) string {
	name := schema.GetText("type")
	switch values := schema.Get("additionalProperties"); {
	case schema.Get("$ref") != nil:
		name = Code(strings.TrimPrefix(schema.GetText("$ref"), "#/$defs/"))
	case schema.Get("anyOf") != nil:
		name = strings.Join(lists.Map(schema.GetItems("anyOf"), typeOf), " or ")
	case name == "array":
		name += " of " + typeOf(schema.Get("items"))
	case values.Is(jsontree.Object):
		name = "map of " + typeOf(values)
	case name == "":
		name = "any"
	}
	var constraints []string
	for _, keyword := range schema.Members {
		value := keyword.Value.String()
		if keyword.Key == "pattern" || keyword.Key == "format" {
			value = keyword.Value.Text
		}
		if !slices.Contains(shownElsewhere, keyword.Key) {
			constraints = append(constraints, keyword.Key+" "+Code(value))
		}
	}
	if constraints != nil {
		name += " (" + strings.Join(constraints, ", ") + ")"
	}
	return name
}
