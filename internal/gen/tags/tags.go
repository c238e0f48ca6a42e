// Package tags reads the struct tags of other libraries, for //tool:tags.
//
// Where no keyword means what a rule does, it says so. It never admits more than the library would in silence.
package tags

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// Set is the names that a package's tags directives list.
type Set []string

// Validators returns the keys of the tags that hold go-playground's rules.
func (s Set) Validators() []string {
	return slices.DeleteFunc([]string{directive.ValidateTag, directive.BindingTag}, func(key string) bool { return !slices.Contains(s, key) })
}

// JSON returns a field's json tag, or what its url tag says in place of one.
func (s Set) JSON(tag string) string {
	value, ok := reflect.StructTag(tag).Lookup("json")
	if ok || !slices.Contains(s, directive.URLTag) {
		return value
	}
	// The other options are about the query string, which the client writes.
	parts := strings.Split(reflect.StructTag(tag).Get("url"), ",")
	if slices.Contains(parts[1:], "omitempty") {
		return parts[0] + ",omitempty"
	}
	if parts[0] == "-" && len(parts) > 1 {
		return "-,"
	}
	return parts[0]
}

// Directives returns what a field's description, enum, default and bound tags say, all at pos.
func (s Set) Directives(tag string, t types.Type, pos token.Position, report *diag.List) directive.Set {
	var set directive.Set
	if slices.Contains(s, directive.DescriptionTag) {
		set = described(reflect.StructTag(tag), t, pos)
	}
	if slices.Contains(s, directive.ExtrasTag) {
		known, _ := extras(tag, pos)
		set = known.Over(set)
	}
	return directive.CheckTagged(set, report)
}

// Unread returns the tags of a field that another library would read, and that no tags directive lists.
// own is what the field says in other ways. Those of the validators have a lint rule to themselves.
func (s Set) Unread(tag string, t types.Type, own directive.Set) (unread []model.UnreadTag) {
	add := func(name, what string) {
		if !slices.Contains(s, name) {
			unread = append(unread, model.UnreadTag{Name: name, What: what})
		}
	}
	firstNew := func(set directive.Set) *directive.Directive {
		if merged := own.Over(set); len(merged) > len(own) {
			return merged[len(own)]
		}
		return nil
	}
	if d := firstNew(described(reflect.StructTag(tag), t, token.Position{})); d != nil {
		add(directive.DescriptionTag, "another library's "+d.Name.String()+" tag")
	}
	if known, unknown := extras(tag, token.Position{}); firstNew(known) != nil || unknown != nil {
		add(directive.ExtrasTag, "a "+directive.ExtrasTag+" tag")
	}
	if s.JSON(tag) != (Set{directive.URLTag}).JSON(tag) {
		add(directive.URLTag, "a url tag in place of a json tag")
	}
	return unread
}

// AllOptional reports whether a property is required only where a tag or a directive says so.
func (s Set) AllOptional() bool { return slices.Contains(s, directive.RequiredTag) }
