package schemas

import (
	"cmp"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// Canonical returns a text that equal JSON values share, and "" for nil. If root is not nil,
// each $ref stands for what it leads to there, so that the text changes when an entry of $defs does.
func Canonical(v, root *jsontree.Value) string {
	if v == nil {
		return ""
	}
	var followed []*jsontree.Value
	var normalize func(v *jsontree.Value) *jsontree.Value
	normalize = func(v *jsontree.Value) *jsontree.Value {
		if v.Kind == jsontree.Number {
			n, _ := decimal.Parse(v.Text) // The JSON parser has checked the grammar.
			return jsontree.NewNumber(n.String())
		}
		members := slices.SortedStableFunc(slices.Values(v.Members), func(a, b jsontree.Member) int { return cmp.Compare(a.Key, b.Key) })
		for i, m := range members {
			if m.Key == "$ref" {
				if target := Target(root, v); slices.Contains(followed, target) {
					m.Value = jsontree.NewInt(slices.Index(followed, target))
				} else if target != nil {
					m.Value, followed = target, append(followed, target)
				}
			}
			members[i].Value = normalize(m.Value)
		}
		return &jsontree.Value{Kind: v.Kind, Text: v.Text, Items: lists.Map(v.Items, normalize), Members: members}
	}
	return normalize(v).String()
}
