package tool

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/wire"
)

// Property is a string that a model gives to every tool of a set, such as the cluster to act on. See [Set.AddProperty].
type Property struct {
	Name        string // of at most 64 letters, digits, "_" and "-"
	Description string
	Default     string // without one, the property is required

	// Values lists the strings that the caller of ctx may send, as an enumFrom function does. If it is nil, any string will do.
	Values func(ctx context.Context) ([]string, error)
}

// AddProperty returns the same tools with one more property each. It is repaired, validated, shown for approval and bound like any
// other. It is not in a tool's arguments: read it with [PropertyValue]. It fails if a tool has that name already, in any spelling.
//
// Where the property is required, the tools' examples are dropped, since they lack it.
func (s Set) AddProperty(p Property) (Set, error) {
	fail := func(reason string) (Set, error) {
		return Set{}, errors.New("tool: cannot add the property " + strconv.Quote(p.Name) + ": " + reason)
	}
	if !wire.ValidToolName(p.Name) {
		return fail("its name does not match " + wire.ToolNamePattern)
	}
	added := &wire.AddedProperty{Name: p.Name, Values: p.Values}
	if p.Default != "" {
		added.Default = jsontree.NewString(p.Default).String()
	}
	entries := slices.Clone(s.entries())
	for i := range entries {
		e := &entries[i]
		if names := spellingsOf(p.Name, e); names != nil {
			return fail(e.Definition.Name + " has " + strconv.Quote(names[0]) + " already")
		}
		e.Properties = changesOf(e)
		e.Properties.Added = append(e.Properties.Added, added)
		e.Definition = withAdded(e.Definition, p)
	}
	return newSet(entries)
}

// FixProperty returns the same tools without a top-level property in their schemas. Each that had it is always given
// valueJSON, and refuses a call that sends it. The value is shown for approval and bound, so it must not be a secret.
//
// It fails if no tool has the property, or if one refuses the value. Validate methods and enumFrom functions judge it at each call.
func (s Set) FixProperty(name, valueJSON string) (Set, error) {
	fail := func(reason string) (Set, error) {
		return Set{}, errors.New("tool: cannot fix the property " + strconv.Quote(name) + ": " + reason)
	}
	value, err := jsontree.Parse(valueJSON)
	if err != nil {
		return fail(`its value is not JSON; a string needs its quotes`)
	}
	entries, found := slices.Clone(s.entries()), false
	for i := range entries {
		e := &entries[i]
		switch names := spellingsOf(name, e); {
		case names == nil:
			continue
		case len(names) > 1 || names[0] != name: // To skip this tool would leave the choice to the model.
			return fail(e.Definition.Name + " has " + strconv.Quote(strings.Join(names, `" and "`)) + "; use Filter to treat it apart")
		case e.Properties != nil && slices.ContainsFunc(e.Properties.Fixed, func(p wire.FixedProperty) bool { return p.Name == name }):
			return fail("it is fixed already for " + e.Definition.Name)
		}
		if err := checkFixed(e, name, value); err != nil {
			return fail(e.Definition.Name + " " + err.Error())
		}
		e.Properties, found = changesOf(e), true
		e.Properties.Fixed = append(e.Properties.Fixed, wire.FixedProperty{Name: name, JSON: value.String()})
		e.Definition = withoutFixed(e.Definition, name)
	}
	if !found {
		return fail("no tool has it")
	}
	return newSet(entries)
}

// PropertyValue returns the value of a property that [Set.AddProperty] has added, in the call that ctx belongs to. It is
// for the tool, its inject, approval and preview functions, and middleware. It returns "" for another name, and for a call
// that was refused before its arguments were found valid.
func PropertyValue(ctx context.Context, name string) string {
	if call := valuesOf(ctx).call; call != nil && call.decoding != nil {
		for _, added := range call.decoding.Added {
			if added.Name == name {
				return added.Value
			}
		}
	}
	return ""
}

// changesOf returns a copy of what has been changed of a tool's properties, to add to.
func changesOf(e *entry) *wire.Properties {
	if e.Properties == nil {
		return new(wire.Properties)
	}
	return &wire.Properties{Added: slices.Clone(e.Properties.Added), Fixed: slices.Clone(e.Properties.Fixed)}
}

// spellingsOf returns the top-level properties of a tool, fixed ones too, that a repair would take for name.
func spellingsOf(name string, e *entry) []string {
	names, _ := propertiesOf(e.Definition.InputSchema)
	for _, p := range changesOf(e).Fixed {
		names = append(names, p.Name)
	}
	names = slices.DeleteFunc(names, func(other string) bool { return !wire.SameName(name, other) })
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// checkFixed has a tool read a call with that one property.
func checkFixed(e *entry, name string, value *jsontree.Value) error {
	var secrets []wire.Span
	problems := problemsOf(e, jsontree.NewObject().Set(name, value).String(), wire.Options{Secrets: &secrets, Partial: true})
	if secrets != nil {
		return errors.New("has it as a secret, and a fixed value is shown and stored; inject it")
	}
	for _, problem := range problems {
		if strings.HasPrefix(problem.Path+"/", wire.ShownPath(name)+"/") {
			return errors.New("refuses the value at " + problem.Path + ": " + problem.Message)
		}
	}
	return nil
}

// fixedValues returns a tool's fixed values as a JSON object, or "" if it has none.
func fixedValues(changes *wire.Properties) string {
	if changes == nil || changes.Fixed == nil {
		return ""
	}
	members := lists.Map(changes.Fixed, func(p wire.FixedProperty) string { return jsontree.NewString(p.Name).String() + ":" + p.JSON })
	slices.Sort(members) // Replicas may fix them in any order.
	return "{" + strings.Join(members, ",") + "}"
}
