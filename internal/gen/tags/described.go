package tags

import (
	"encoding/json"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// numberFormats are OpenAPI's names for the sizes of numbers, which the Go type already gives.
var numberFormats = []string{"int32", "int64", "float", "double"}

// described reads the tags of fantasy, huma and swaggest, which have a key for each keyword.
func described(tag reflect.StructTag, t types.Type, pos token.Position) (set directive.Set) {
	add := func(name directive.Name, values ...string) {
		if !set.Has(name) {
			set = append(set, directive.Tagged(name, pos, values...))
		}
	}
	given := func(name directive.Name, key string, split func(string) []string) {
		if value := tag.Get(key); value != "" && split(value) != nil {
			add(name, split(value)...)
		}
	}
	whole := func(value string) []string { return []string{value} }
	is := func(key string, want bool) bool {
		value, err := strconv.ParseBool(tag.Get(key))
		return err == nil && value == want
	}

	given(directive.Description, "description", whole)
	given(directive.Description, "doc", whole)
	given(directive.Enum, "const", whole)
	given(directive.Enum, "enum", listed)
	for _, name := range []directive.Name{directive.Default, directive.Example} {
		given(name, name.String(), func(value string) []string { return whole(asValue(value, t)) })
	}
	if tag.Get("timeFormat") == time.DateOnly {
		add(directive.Of(keyword.Format), "date")
	}
	for _, k := range keyword.Table {
		switch {
		case k.Value == keyword.Flag && is(k.Name, true):
			add(directive.Of(k))
		case k.Value == keyword.Flag, k == keyword.Format && slices.Contains(numberFormats, tag.Get(k.Name)):
		default:
			given(directive.Of(k), k.Name, whole)
		}
	}
	if is("required", true) {
		add(directive.Required)
	}
	if is("required", false) {
		add(directive.Optional)
	}
	if is("nullable", true) && model.CanBeNil(t) {
		add(directive.Nullable)
	}
	if is("hidden", true) {
		add(directive.Omit)
	}
	return set
}

// listed splits a JSON array, or else a list with commas.
func listed(text string) (values []string) {
	var items []json.RawMessage
	if json.Unmarshal([]byte(text), &items) != nil || len(items) == 0 {
		return lists.Map(strings.Split(text, ","), strings.TrimSpace)
	}
	for _, item := range items {
		value := string(item)
		if value != "null" { // Only nullable admits it.
			_ = json.Unmarshal(item, &value) // A number stays as it is written.
			values = append(values, value)
		}
	}
	return values
}

// asValue returns a default or an example as a directive would have it. A list of strings may be a,b or [a,b].
func asValue(text string, t types.Type) string {
	t = pointee(t)
	var value any = text
	if slice, ok := t.Underlying().(*types.Slice); ok && isString(pointee(slice.Elem())) {
		if strings.HasPrefix(text, "[") && json.Valid([]byte(text)) {
			return text
		}
		value = listed(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]"))
	} else if !isString(t) || text != "null" && text[0] != '"' {
		return text
	}
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func isString(t types.Type) bool { return t.Underlying() == types.Typ[types.String] }

// Unenforced returns what the tags that Directives reads say, and no keyword does.
func (s Set) Unenforced(tag string) (rules []model.Unenforced) {
	if value := reflect.StructTag(tag).Get("dependentRequired"); value != "" && slices.Contains(s, directive.DescriptionTag) {
		rules = append(rules, model.Unenforced{Tag: "dependentRequired", Rule: value, Why: whyOtherField})
	}
	if slices.Contains(s, directive.ExtrasTag) {
		_, unknown := extras(tag, token.Position{})
		for _, pair := range unknown {
			rules = append(rules, model.Unenforced{Tag: directive.ExtrasTag, Rule: pair, Why: "toolgen has no such keyword"})
		}
	}
	return rules
}
