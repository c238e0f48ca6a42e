package schema

import (
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// keywordOrder is how a reader takes a schema in.
var keywordOrder = slices.Concat(
	strings.Fields("$ref type description anyOf enum format contentEncoding"), namesOf(keyword.Strings, keyword.Numbers),
	strings.Fields("items"), namesOf(keyword.Arrays),
	strings.Fields("properties required propertyNames additionalProperties"), namesOf(keyword.Objects),
	strings.Fields("default examples $defs"),
)

func namesOf(families ...keyword.Family) (names []string) {
	for _, k := range keyword.Of(families...) {
		names = append(names, k.Name)
	}
	return names
}

// set gives a schema a keyword, in its place, and returns the schema.
func set(schema *jsontree.Value, name string, value *jsontree.Value) *jsontree.Value {
	schema.Set(name, value)
	slices.SortStableFunc(schema.Members, func(a, b jsontree.Member) int {
		return slices.Index(keywordOrder, a.Key) - slices.Index(keywordOrder, b.Key)
	})
	return schema
}
