package schema

import (
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// keywordOrder is how a reader takes a schema in. Fixing it here also keeps the bytes the same whatever the library's order.
var keywordOrder = strings.Fields(`$ref type description anyOf enum format contentEncoding pattern minLength maxLength
	minimum exclusiveMinimum maximum exclusiveMaximum multipleOf items minItems maxItems uniqueItems
	properties required propertyNames additionalProperties minProperties maxProperties default examples $defs`)

// arrange puts the keywords of a schema, and of those inside it, in order.
func arrange(schema *jsontree.Value) {
	slices.SortStableFunc(schema.Members, func(a, b jsontree.Member) int {
		return slices.Index(keywordOrder, a.Key) - slices.Index(keywordOrder, b.Key)
	})
	for _, keyword := range schema.Members {
		switch keyword.Key {
		case "items", "propertyNames", "additionalProperties":
			arrange(keyword.Value)
		case "anyOf":
			for _, variant := range keyword.Value.Items {
				arrange(variant)
			}
		case "properties", "$defs":
			for _, member := range keyword.Value.Members {
				arrange(member.Value)
			}
		}
	}
}
