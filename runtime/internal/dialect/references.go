package dialect

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/internal/wire"
)

// inlineConstrained replaces each reference that has keywords beside it by a copy of
// its target. It leaves one whose target refers further, or has one of the same keywords.
func inlineConstrained(root *value) {
	isRef := func(s *value) bool { return s.Get("$ref") != nil }
	constrains := func(m jsontree.Member) bool { return m.Key != "$ref" && m.Key != "description" && m.Key != "title" }
	schemas.Walk(root, func(s *value) {
		target := schemas.Target(root, s)
		if !target.Is(jsontree.Object) || !slices.ContainsFunc(s.Members, constrains) {
			return
		}
		blocked := slices.ContainsFunc(s.Members, func(m jsontree.Member) bool { return constrains(m) && target.Get(m.Key) != nil })
		schemas.Walk(target, func(inner *value) { blocked = blocked || isRef(inner) })
		if blocked {
			return
		}
		s.Delete("$ref")
		merged := target.Clone()
		for _, m := range s.Members {
			merged.Set(m.Key, m.Value)
		}
		*s = *merged
	})
}

var lastWord = regexp.MustCompile(`[A-Za-z0-9]*$`)

// gatherDefinitions makes every reference that leads anywhere lead into "$defs", and drops the definitions
// that nothing refers to. It asks once for the name of each target, which must be unlike the others.
func gatherDefinitions(root *value, nameFor func(ref string) string) {
	original := root.Clone()
	defs, names, anchors := jsontree.NewObject(), map[*value]string{}, anchorsOf(original)
	var gather func(*value)
	gather = func(s *value) {
		if s != root { // With an ID, a schema would be a root to the references in it.
			s.Delete("$defs")
			s.Delete("$id")
			s.Delete("$anchor")
			s.Delete("$schema")
		}
		s.Delete("definitions")
		ref := s.GetText("$ref")
		target := cmp.Or(schemas.Target(original, s), anchors[ref])
		if !target.Is(jsontree.Object) && !target.Is(jsontree.Bool) {
			return
		}
		name, known := names[target]
		if !known {
			name = nameFor(ref)
			names[target] = name
			definition := target.Clone()
			defs.Members = append(defs.Members, jsontree.Member{Key: name, Value: definition})
			schemas.Walk(definition, gather)
		}
		if definitionName(ref) != name {
			s.Set("$ref", jsontree.NewString(definitionRef(name)))
		}
	}
	root.Set("$defs", jsontree.NewObject()) // It keeps its place, and the walk does not go into it.
	schemas.Walk(root, gather)

	places := map[string]int{}
	for i, m := range original.GetMembers("$defs") {
		places[m.Key] = i
	}
	slices.SortStableFunc(defs.Members, func(a, b jsontree.Member) int { return places[a.Key] - places[b.Key] })
	if root.Set("$defs", defs); len(defs.Members) == 0 {
		root.Delete("$defs")
	}
}

// anchorsOf returns the schemas that a reference can name without a JSON Pointer.
func anchorsOf(root *value) map[string]*value {
	anchors := map[string]*value{}
	schemas.Walk(root, func(s *value) {
		if anchor := s.GetText("$anchor"); anchor != "" {
			anchors["#"+anchor] = s
		}
		if id := s.GetText("$id"); id != "" {
			anchors[id] = s
		}
	})
	return anchors
}

func definitionRef(name string) string { return "#/$defs/" + wire.EscapePointer(name) }

// definitionName returns the name that ref has in "$defs", or "" if it leads elsewhere.
func definitionName(ref string) string {
	name, found := strings.CutPrefix(ref, "#/$defs/")
	if !found || strings.Contains(name, "/") {
		return ""
	}
	return schemas.Unescape(name)
}

// MoveDefinitionsIntoProperty moves the "$defs" of a declaration's schema into its first property, and its references follow them.
func MoveDefinitionsIntoProperty(root *jsontree.Value) {
	properties := root.GetMembers("properties")
	i := slices.IndexFunc(properties, func(p jsontree.Member) bool { return p.Value.Is(jsontree.Object) })
	if i < 0 || root.Get("$defs") == nil {
		return
	}
	properties[i].Value.Set("$defs", root.Delete("$defs"))
	schemas.Walk(root, func(s *value) {
		if name, found := strings.CutPrefix(s.GetText("$ref"), "#/$defs/"); found {
			s.Set("$ref", jsontree.NewString("#/properties/"+url.PathEscape(wire.EscapePointer(properties[i].Key))+"/$defs/"+name))
		}
	})
}
