package dialect

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// inlineConstrained replaces each reference that has keywords beside it by a copy of
// its target. It leaves one whose target refers further, or has one of the same keywords.
func inlineConstrained(root *value) {
	isRef := func(s *value) bool { return s.Get("$ref") != nil }
	constrains := func(m jsontree.Member) bool { return m.Key != "$ref" && m.Key != "description" && m.Key != "title" }
	schemas.Walk(root, func(s *value) {
		target := schemas.Target(root, s)
		if !is(target, jsontree.Object) || !slices.ContainsFunc(s.Members, constrains) {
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

// gatherDefinitions makes every reference lead into "$defs", under a name that no
// other tool's schema has, and drops the definitions that nothing refers to.
func gatherDefinitions(toolName string, root *value) {
	original := root.Clone()
	defs, names := jsontree.NewObject(), map[*value]string{}
	var gather func(*value)
	gather = func(s *value) {
		s.Delete("$defs")
		s.Delete("definitions")
		target := schemas.Target(original, s)
		if target == nil {
			return
		}
		if names[target] == "" {
			ref := s.GetText("$ref")
			names[target] = fmt.Sprintf("%s-%.4x", lastWord.FindString(ref), sha256.Sum256([]byte(toolName+" "+ref)))
			definition := target.Clone()
			defs.Set(names[target], definition)
			schemas.Walk(definition, gather)
		}
		s.Set("$ref", jsontree.NewString("#/$defs/"+names[target]))
	}
	schemas.Walk(root, gather)
	if len(defs.Members) > 0 {
		root.Set("$defs", defs)
	}
}
