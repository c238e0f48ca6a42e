package provider

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/runtime/internal/media"
	"github.com/toolgen/toolgen/runtime/internal/replies"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Gemini is the format of the Gemini API.
const Gemini Format = "gemini"

const geminiTools = 512 // in one request

func init() {
	register(dialect{
		format: Gemini, rank: 5,
		define:         geminiTool,
		subset:         &subset{ordered: true, takes: geminiTakes},
		toolName:       regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}$`),
		propertyName:   regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_]{0,63}$`),
		checkSchema:    checkGeminiSchema,
		checkSet:       checkGeminiSet,
		media:          media.Limits{Types: []string{"image/jpeg", "image/png", "image/webp", media.PDF}, Bytes: 14_000_000}, // A request has 20 MB, with base64.
		answer:         geminiResult,
		read:           readGemini,
		responseFormat: geminiFormat,
		turn:           userTurn("parts"),
	})
}

func geminiTool(t parsed) *value {
	return object(text("name", t.Name), t.withExamples(), field("parametersJsonSchema", t.input))
}

func geminiTakes(keyword string, v *value) bool {
	switch keyword {
	case "minimum", "maximum", "minItems", "maxItems", "prefixItems", "format", "$id", "$anchor", "propertyOrdering":
		return true
	case "enum":
		return all(v.Items, func(v *value) bool { return v.Kind == jsontree.String || v.Kind == jsontree.Number })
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
		return from == s || slices.ContainsFunc(unnamed(root, from), leadsBack) ||
			slices.ContainsFunc(members(from.Get("properties")), func(p jsontree.Member) bool {
				return isRequired(from, p.Key) && leadsBack(p.Value)
			})
	}
	return leadsBack(schemas.Target(root, s))
}

func checkGeminiSet(c *checker, tools []parsed) {
	if len(tools) > geminiTools {
		c.fail(nil, fmt.Sprintf("there are %d tools, and Gemini takes %d", len(tools), geminiTools), sendFewer)
	}
}

func geminiResult(r tool.Result, parts []tool.Part) *value {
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
	// Gemini pairs an answer with its call by name too.
	response := object(optional("id", r.ID), text("name", cmp.Or(r.CalledAs, r.Name)), field("response", object(field(key, output))))
	var attached []*value
	for _, part := range parts {
		if part.Kind != tool.PartText {
			attached = append(attached, object(field("inlineData", object(text("mimeType", part.MIMEType), text("data", base64Data(part))))))
		}
	}
	if attached != nil {
		response.Set("parts", jsontree.NewArray(attached...))
	}
	return object(field("functionResponse", response))
}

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
	return all(v.Items, keeps) &&
		!slices.ContainsFunc(v.Members, func(m jsontree.Member) bool { return m.Key == "$ref" || !keeps(m.Value) })
}

func readGemini(response *value) (Reply, bool) {
	candidate := first(response.Get("candidates"))
	reply := Reply{StopReason: cmp.Or(candidate.GetText("finishReason"), response.Get("promptFeedback").GetText("blockReason"))}
	parts := items(candidate.Get("content").Get("parts"))
	for _, part := range parts {
		if part.GetText("thought") != "true" {
			reply.Text += part.GetText("text")
		}
		if call := part.Get("functionCall"); is(call, jsontree.Object) {
			// These two mark one piece of a streamed call, and a request may not have them.
			pieces, goesOn := call.Delete("partialArgs"), call.Delete("willContinue")
			reply.Calls = append(reply.Calls, tool.Call{
				ID: call.GetText("id"), Name: call.GetText("name"), Arguments: asSent(call.Get("args")),
				Refusal:    replies.RefuseRounded(call.GetText("name"), call.Get("args")),
				Incomplete: len(items(pieces)) > 0 || goesOn != nil && goesOn.Text == "true",
			})
		}
	}
	reply.Turn = turnOf("model", "parts", parts)
	return reply, hasAny(response, "candidates", "promptFeedback")
}

func geminiFormat(t parsed) *value {
	return object(text("responseMimeType", "application/json"), field("responseJsonSchema", t.describedInput()))
}
