package dialect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// normalize gives a schema from elsewhere the form that a generated one has, which it leaves as it is:
// the properties at the root, references only into "$defs", no unused definitions, null as a type, and the keywords of draft 2020-12.
func normalize(root *value) {
	inlineRoot(root)
	defined, used := root.Get("$defs").Clone(), map[string]bool{}
	gatherDefinitions(root, func(ref string) string {
		if name := definitionName(ref); defined.Get(name) != nil {
			return name
		}
		word := cmp.Or(lastWord.FindString(ref), "root")
		name := word
		for n := 2; used[name] || defined.Get(name) != nil; n++ {
			name = word + strconv.Itoa(n)
		}
		used[name] = true
		return name
	})
	root.Delete("nullable") // Arguments are always an object.
	if !strings.Contains(root.GetText("$schema"), "2020-12") {
		root.Delete("$schema")
	}
	schemas.Walk(root, func(s *value) {
		schemas.Respell(s)
		unwrapReference(s)
		schemas.SpellOutNullable(root, s, false)
	})
}

// inlineRoot replaces a root that only refers to its real schema by a copy of that.
func inlineRoot(root *value) {
	target := schemas.Target(root, root)
	if !target.Is(jsontree.Object) || target.Get("$ref") != nil || root.HasAny("properties", "required") {
		return
	}
	root.Delete("$ref")
	for _, m := range target.Clone().Members {
		if root.Get(m.Key) == nil {
			root.Set(m.Key, m.Value)
		}
	}
}

// unwrapReference undoes the older drafts' way to describe a reference, since no subset has "allOf".
func unwrapReference(s *value) {
	if only := s.GetItems("allOf"); len(only) == 1 && len(only[0].Members) == 1 && only[0].Get("$ref") != nil && !s.HasAny("$ref", "type") {
		s.Delete("allOf")
		s.Set("$ref", only[0].Get("$ref"))
	}
}

// describeUnusedDefinitions is for after a rewrite. A definition that only a description still
// refers to moves to the description as well, since a strict mode would hold it to its rules.
func describeUnusedDefinitions(root *value) {
	defs := root.Get("$defs")
	if defs == nil {
		return
	}
	reached := map[*value]bool{}
	var reach func(*value)
	reach = func(s *value) {
		if s == nil || reached[s] {
			return
		}
		reached[s] = true
		reach(schemas.Target(root, s))
		for _, inner := range schemas.Inner(s) {
			if inner.Keyword != "$defs" {
				reach(inner.Schema)
			}
		}
	}
	reach(root)
	defs.Members = slices.DeleteFunc(defs.Members, func(m jsontree.Member) bool {
		if !reached[m.Value] {
			root.Set("description", jsontree.NewString(addParagraph(root.GetText("description"), definitionRef(m.Key)+": "+m.Value.String())))
		}
		return !reached[m.Value]
	})
	if len(defs.Members) == 0 {
		root.Delete("$defs")
	}
}
