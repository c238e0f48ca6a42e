package tool

import (
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// define returns the definition of t as this caller sees it.
func (v *callerValues) define(t *preparedTool) Definition {
	definition := t.clone()
	if t.enums == nil {
		return definition
	}
	root, err := jsontree.Parse(t.InputSchema)
	if err != nil {
		return definition
	}
	offered := offer{root: root, values: map[*jsontree.Value][]string{}}
	for _, site := range t.enums.sites {
		if s := schemas.At(root, site.pointer); s != nil {
			offered.values[s] = v.list(s, site.source)
		}
	}
	offered.dropOthers(&definition)
	definition.InputSchema = root.String()
	return definition
}

// list puts the values of source in the schema of a string, and returns them. If the function fails or panics,
// the tool stays usable where the string is optional, and a call that needs the values reports the failure.
func (v *callerValues) list(s *jsontree.Value, source enumSource) []string {
	defer func() { _ = recover() }()
	values, err := v.of(source)
	if err != nil {
		return nil
	}
	if len(values) == 0 { // Providers refuse an empty enum, and with it the whole request.
		s.Set("description", jsontree.NewString(strings.TrimSpace(s.GetText("description")+" No value is available now.")))
		return nil
	}
	enum := jsontree.NewArray(lists.Map(values, jsontree.NewString)...)
	if s.Get("type").Holds("null") {
		enum.Items = append(enum.Items, &jsontree.Value{Kind: jsontree.Null})
	}
	s.Set("enum", enum)
	return values
}

// offer is the values that one caller has for each enumFrom string of a schema.
type offer struct {
	root   *jsontree.Value
	values map[*jsontree.Value][]string
}

// dropOthers removes each default and example that has a value which the caller may not use.
func (o offer) dropOthers(definition *Definition) {
	schemas.Walk(o.root, func(s *jsontree.Value) {
		if !o.covers(s, s.Get("default")) {
			s.Delete("default")
		}
		if examples := s.Get("examples"); examples != nil {
			examples.Items = slices.DeleteFunc(examples.Items, func(example *jsontree.Value) bool { return !o.covers(s, example) })
			if len(examples.Items) == 0 {
				s.Delete("examples")
			}
		}
	})
	definition.Examples = slices.DeleteFunc(definition.Examples, func(text string) bool {
		example, _ := jsontree.Parse(text)
		return !o.covers(o.root, example)
	})
}

// covers reports whether the caller may use every enumFrom string in value, under whichever variant of a union.
func (o offer) covers(schema, value *jsontree.Value) bool {
	if value == nil {
		return true
	}
	for _, s := range schemas.Applying(o.root, schema) {
		if values, listed := o.values[s]; listed && value.Kind == jsontree.String && !slices.Contains(values, value.Text) {
			return false
		}
		for _, item := range value.Items {
			if !o.covers(s.Get("items"), item) {
				return false
			}
		}
		for _, m := range value.Members {
			if !o.covers(s.Get("properties").Get(m.Key), m.Value) || !o.covers(s.Get("additionalProperties"), m.Value) ||
				!o.covers(s.Get("propertyNames"), jsontree.NewString(m.Key)) {
				return false
			}
		}
	}
	return true
}
