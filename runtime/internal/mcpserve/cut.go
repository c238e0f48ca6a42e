package mcpserve

import (
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/internal/rt/structured"
)

// Some clients give a model only a result's structured content. So the notice of a cut goes there too, in this property.
const cutKey = structured.CutKey

// cutKeyBytes is the most that the property adds to its notice: its key, quotes and comma, and an escape for each line.
const cutKeyBytes = len(`,"":""`+cutKey) + 2

// admitCutNotice adds the property to the schema of structured content. It reports false if some other keyword might refuse it.
func admitCutNotice(root *jsontree.Value) bool {
	limitsKeys := func(m jsontree.Member) bool {
		return slices.Contains([]string{"propertyNames", "patternProperties", "maxProperties", "not", "const", "enum"}, m.Key)
	}
	if len(schemas.Applying(root, root)) > 1 || slices.ContainsFunc(root.Members, limitsKeys) {
		return false
	}
	properties := root.Ensure("properties", jsontree.Object)
	if own := properties.Get(cutKey); own != nil { // It is imported from a server that cuts too.
		return own.GetText("type") == "string"
	}
	properties.Set(cutKey, jsontree.NewObject().
		Set("type", jsontree.NewString("string")).Set("description", jsontree.NewString(structured.CutDescription)))
	return true
}

// withCutNotice adds the property to a JSON object.
func withCutNotice(object []byte, notice string) []byte {
	root, err := jsontree.Parse(string(object))
	if err != nil {
		return object
	}
	return root.Set(cutKey, jsontree.NewString(strings.TrimSpace(notice))).Append(nil)
}
