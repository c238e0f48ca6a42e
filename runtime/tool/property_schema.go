package tool

import (
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// What AddProperty and FixProperty change in a definition.

func withAdded(d Definition, p Property) Definition {
	d = d.clone()
	root, _ := jsontree.Parse(d.InputSchema)
	for _, s := range schemas.Applying(root, root) {
		if s != root && s.GetText("additionalProperties") == "false" { // It would refuse what the root declares.
			s.Ensure("properties", jsontree.Object).Set(p.Name, jsontree.NewObject())
		}
		addToCount(s, "maxProperties", 1)
	}
	property := jsontree.NewObject().Set("type", jsontree.NewString("string"))
	if p.Description != "" {
		property.Set("description", jsontree.NewString(p.Description))
	}
	root.Ensure("properties", jsontree.Object).Set(p.Name, property)
	if p.Default != "" {
		property.Set("default", jsontree.NewString(p.Default))
	} else {
		required := root.Ensure("required", jsontree.Array)
		required.Items, d.Examples = append(required.Items, jsontree.NewString(p.Name)), nil
		addToCount(root.Delete("examples"), "minProperties", 1)
	}
	d.InputSchema = root.String()
	return d
}

func withoutFixed(d Definition, name string) Definition {
	d = d.clone()
	root, _ := jsontree.Parse(d.InputSchema)
	for _, s := range schemas.Applying(root, root) {
		if properties := s.Get("properties"); properties != nil {
			properties.Delete(name)
		}
		if required := s.Get("required"); required != nil {
			required.Items = slices.DeleteFunc(required.Items, func(item *jsontree.Value) bool { return item.Text == name })
			if len(required.Items) == 0 {
				s.Delete("required")
			}
		}
		for _, example := range s.GetItems("examples") {
			example.Delete(name)
		}
		addToCount(s, "minProperties", -1)
		addToCount(s, "maxProperties", -1)
	}
	for i, text := range d.Examples {
		if example, err := jsontree.Parse(text); err == nil {
			d.Examples[i] = example.Delete(name).String()
		}
	}
	d.InputSchema = root.String()
	return d
}

func addToCount(s *jsontree.Value, keyword string, more int) {
	if n, err := strconv.Atoi(s.GetText(keyword)); err == nil {
		s.Set(keyword, jsontree.NewInt(max(0, n+more)))
	}
}
