package resolve

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/interpret"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

func jsonString(text string) string { return jsontree.NewString(text).String() }

// jsonOf reads a default or example: JSON, or bare text for a string. A bare null is never the word.
func jsonOf(text string, t *model.Type) string {
	isJSON := json.Valid([]byte(text))
	takes := t.JSONTypes()
	switch {
	case isJSON && (text[0] == '"' || text == "null" || !t.Is("string")):
		return text
	case takes == nil && !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "["), slices.Contains(takes, "string"):
		return jsonString(text)
	}
	return text
}

// valueOf is jsonOf for a directive. A tag gives an array by repeating itself.
func valueOf(d *directive.Directive, t *model.Type) string {
	if c := d.Words[0].Constant; c != nil {
		return constantJSON(c, t.EncodedAs())
	}
	elem := t.EncodedAs().Elem
	if !d.FromTag || !t.Is("array") || elem == nil || strings.HasPrefix(d.Text(), "[") {
		return jsonOf(d.Text(), t)
	}
	items := d.Texts()
	for i, item := range items {
		items[i] = jsonOf(item, elem)
	}
	return "[" + strings.Join(items, ",") + "]"
}

// constantJSON returns a constant as a value of t. A string holds JSON only if t cannot be a string.
func constantJSON(c *directive.Constant, t *model.Type) string {
	if i := slices.IndexFunc(t.Rules.Enum, func(v model.EnumValue) bool { return c.IsInteger(v.Value) }); i >= 0 && t.Kind == model.NamedInt {
		return jsonString(t.Rules.Enum[i].Text)
	}
	if takes := t.JSONTypes(); c.IsString && (takes == nil || slices.Contains(takes, "string")) {
		return jsonString(c.Text)
	}
	return jsonOf(c.Text, t)
}

// checkValue returns a directive's value as compact JSON, if t accepts it.
func (r *constraints) checkValue(d *directive.Directive, t *model.Type, nullable bool) (string, bool) {
	value := valueOf(d, t)
	if !json.Valid([]byte(value)) {
		r.report.Addf(d.Words[0].Pos, diag.BadValue, "the %s is not valid JSON: %s", d.Name, value).
			Hintf("write it on one line, with strings in double quotes")
		return "", false
	}
	if why := interpret.Refusal(t, value, nullable); why != "" {
		r.report.Addf(d.Words[0].Pos, diag.BadValue, "the %s %s does not fit its own schema", d.Name, value).Hintf("%s", why)
		return "", false
	}
	return interpret.Normalized(t, value, nullable), true
}

func (r *constraints) addExamples(t *model.Type, set directive.Set, nullable bool) {
	examples := set.Only(directive.Example)
	if len(examples) == 0 || r.direction == results {
		return
	}
	r.deferred = append(r.deferred, func() {
		t.EncodedAs().Examples = nil // Outer declarations come later, and replace inner ones.
		for _, d := range examples {
			if value, ok := r.checkValue(d, t, nullable); ok {
				t.EncodedAs().Examples = append(t.EncodedAs().Examples, value)
			}
		}
	})
}

func (r *constraints) addDefault(f *model.Field, d *directive.Directive) {
	if r.direction == results {
		return
	}
	r.deferred = append(r.deferred, func() {
		value, ok := r.checkValue(d, f.Type, f.TakesNull())
		if !ok {
			return
		}
		// Check again with the default set: one that holds its own struct would be filled in without end.
		f.Default = value
		if interpret.Refusal(f.Type, value, f.TakesNull()) != "" {
			f.Default = ""
			r.report.Addf(d.Words[0].Pos, diag.BadValue, "the default %s would be filled in within itself without end", value).
				Hintf("remove it, or make the field nullable and give it null inside the default")
		}
	})
}
