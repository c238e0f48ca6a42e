package mcptool

import (
	"context"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/runtime/adapter/mcptool/internal/validate"
)

// importOutput returns the schema to check results by, and the one to list.
// That is a promise about every result, so one that cannot be checked is left out.
func importOutput(ctx context.Context, schema string) (output *validate.Schema, listed string) {
	output, err := validate.Compile(ctx, schema)
	if err != nil {
		return nil, ""
	}
	listed, changed := inDraft2020(schema)
	if changed {
		if _, err := validate.Compile(ctx, listed); err != nil {
			return output, ""
		}
	}
	return output, listed
}

// inDraft2020 rewrites a valid output schema in the draft that every MCP client must know, and that some know alone. It also
// spells out "nullable", since Import takes a null there. A reference to a keyword that has moved is left to lead nowhere.
func inDraft2020(schema string) (rewritten string, changed bool) {
	root, err := jsontree.Parse(schema)
	if err != nil {
		return schema, false
	}
	before, draft := root.String(), root.GetText("$schema")
	if strings.Contains(draft, "/draft/2019-09/") {
		schemas.Walk(root, func(s *jsontree.Value) {
			s.Delete("$schema")
			schemas.RenameTuple(s)
		})
	} else if strings.Contains(draft, "/draft-0") {
		schemas.Walk(root, func(s *jsontree.Value) { upgrade(s, s == root) })
	}
	schemas.Walk(root, func(s *jsontree.Value) { schemas.SpellOutNullable(root, s, true) })
	if rewritten = root.String(); rewritten == before {
		return schema, false
	}
	return rewritten, true
}

// upgrade rewrites one schema of drafts 4 to 7.
func upgrade(s *jsontree.Value, isRoot bool) {
	s.Members = slices.DeleteFunc(s.Members, func(m jsontree.Member) bool { return slices.Contains(ignoredByOldDrafts, m.Key) })
	if s.Get("$ref") != nil { // The rest meant nothing beside it.
		s.Members = slices.DeleteFunc(s.Members, func(m jsontree.Member) bool {
			_, isWording := schemas.Annotation(m.Key)
			return !isWording && !slices.Contains([]string{"$ref", "$defs", "definitions", "nullable"}, m.Key) && (!isRoot || m.Key != "type")
		})
	}
	schemas.Respell(s)
	if anchor, ok := strings.CutPrefix(s.GetText("$id"), "#"); ok {
		if s.Delete("$id"); anchor != "" && anchor[0] != '/' {
			s.Set("$anchor", jsontree.NewString(anchor))
		}
	}
	s.Delete("id")
}

// ignoredByOldDrafts would take effect in the new one, though no result is checked by them.
var ignoredByOldDrafts = []string{
	"$schema", "prefixItems", "dependentRequired", "dependentSchemas", "unevaluatedItems", "unevaluatedProperties",
	"minContains", "maxContains", "$dynamicRef",
}
