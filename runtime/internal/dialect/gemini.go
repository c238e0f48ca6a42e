package dialect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/runtime/tool"
)

const geminiTools = 512 // in one request

// Gemini is the dialect of the Gemini API.
var Gemini = &Dialect{
	Name:                 "gemini",
	subset:               &subset{ordered: true, takes: geminiTakes},
	responseIsBareSchema: true,
	toolName:             regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}$`),
	propertyName:         regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_]{0,63}$`),
	checkSchema:          checkGeminiSchema,
	checkSet:             checkGeminiSet,
	media:                mediaLimits{types: []string{"image/jpeg", "image/png", "image/webp", pdf}, bytes: 14_000_000}, // A request has 20 MB, with base64.
	parts:                geminiParts,
	stays:                geminiStays,
	isCall:               func(b Block) bool { return b.Type == "functionCall" },
	callID:               optionalID,
	countsResults:        true,
	roundsNumbers:        true,
}

// geminiStays leaves out a part that holds nothing, which a stream often ends with, and a request may not have.
func geminiStays(r Reply, i int) bool {
	b := r.Blocks[i]
	return b.Type != "text" || b.Text != "" || b.Signature != ""
}

func geminiTakes(keyword string, v *value) bool {
	switch keyword {
	case "minimum", "maximum", "minItems", "maxItems", "prefixItems", "format", "$id", "$anchor", "propertyOrdering":
		return true
	case "enum":
		return lists.All(v.Items, func(v *value) bool { return v.Kind == jsontree.String || v.Kind == jsontree.Number })
	}
	return false
}

func checkGeminiSchema(c *checker, p place) {
	if requiresItself(p.root, p.schema) {
		c.warn(p.path, "Gemini may refuse a type that is recursive through required properties", "make the property optional")
	}
}

// requiresItself reports whether s is a reference that leads back to itself through no optional property.
func requiresItself(root, s *value) bool {
	seen := map[*value]bool{}
	var leadsBack func(*value) bool
	leadsBack = func(from *value) bool {
		if from == nil || seen[from] {
			return false
		}
		seen[from] = true
		return from == s || slices.ContainsFunc(otherSubschemas(root, from), leadsBack) ||
			slices.ContainsFunc(from.GetMembers("properties"), func(p jsontree.Member) bool {
				return isRequired(from, p.Key) && leadsBack(p.Value)
			})
	}
	return leadsBack(schemas.Target(root, s))
}

func checkGeminiSet(c *checker, tools []Declaration) {
	if len(tools) > geminiTools {
		c.fail(nil, fmt.Sprintf("there are %d tools, and Gemini takes %d", len(tools), geminiTools), sendFewer)
	}
}

// geminiParts returns the JSON of a function's "response", and then the media.
func geminiParts(r tool.Result, parts []tool.Part) []tool.Part {
	key, output := "output", jsontree.NewString(cmp.Or(joinText(parts), "(attached)"))
	if r.Err != nil {
		key = "error"
	}
	// The two differ for a string, and for a result that was cut.
	if output.Text == string(r.JSON()) {
		if tree, err := jsontree.Parse(output.Text); err == nil && geminiKeeps(tree, 0) {
			output = tree
		}
	}
	return append([]tool.Part{tool.JSON(object(key, output).Append(nil))}, slices.DeleteFunc(parts, isText)...)
}

// GeminiRemoved is the key of a function's "response" under which [Dialect.TrimMedia]'s text goes, since its parts cannot be text.
const GeminiRemoved = "removed"

// geminiKeeps reports whether v reaches the model unchanged as JSON. If not, it
// goes as text: Gemini holds numbers as float64 and reads "$ref" as a reference
// to media, and every decoder on the way limits nesting.
func geminiKeeps(v *value, depth int) bool {
	const exactDigits, safeDepth = 15, 30
	if v.Kind == jsontree.Number {
		f, err := strconv.ParseFloat(v.Text, 64)
		shortest, _ := json.Marshal(f)
		return err == nil && (len(v.Text) <= exactDigits || string(shortest) == v.Text)
	}
	keeps := func(inner *value) bool { return depth < safeDepth && geminiKeeps(inner, depth+1) }
	return lists.All(v.Items, keeps) &&
		!slices.ContainsFunc(v.Members, func(m jsontree.Member) bool { return m.Key == "$ref" || !keeps(m.Value) })
}
