package mcpserve

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/fit"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/internal/toolaccess"
	"github.com/toolgen/toolgen/runtime/tool"
)

// What a model is told of a success that cannot be sent as one.
const (
	tooLarge      = "The tool ran, but its result is too large to send whole. Ask for less if you need the rest."
	notStructured = "This answer is not the structured result that the tool's output schema describes."
)

// output is what a tool's output schema says of its results. It is worked out once.
type output struct {
	schema string
	form   structured.Form
	types  []string // the JSON types that the schema admits; nil for any
}

func outputOf(schema string) output {
	root, _ := jsontree.Parse(schema) // An empty schema does not parse, and has the form None.
	const deepest = 4
	return output{schema: schema, form: structured.FormOf(schema), types: typesOf(root, root, deepest)}
}

func typesOf(root, s *jsontree.Value, depth int) (types []string) {
	if s == nil || depth == 0 {
		return nil
	}
	if named := s.Get("type"); named != nil {
		for _, name := range append([]*jsontree.Value{named}, named.Items...) {
			types = append(types, strings.Replace(name.Text, "integer", "number", 1))
		}
		return types
	}
	for _, sub := range schemas.Inner(s) {
		if sub.Keyword == "anyOf" || sub.Keyword == "oneOf" {
			more := typesOf(root, sub.Schema, depth-1)
			if more == nil {
				return nil
			}
			types = append(types, more...)
		}
	}
	if types == nil {
		return typesOf(root, schemas.Target(root, s), depth-1)
	}
	return types
}

// admits goes by type alone, which is what middleware that answers with text gets wrong.
func (o output) admits(data []byte) bool {
	if len(data) == 0 {
		return false
	}
	name := "number"
	switch data[0] {
	case '{':
		name = "object"
	case '[':
		name = "array"
	case '"':
		name = "string"
	case 't', 'f':
		name = "boolean"
	case 'n':
		name = "null"
	}
	return o.types == nil || slices.Contains(o.types, name)
}

// reply gives a tool that lists an output schema either structured content or an error, as the protocol requires.
func (o output) reply(result tool.Result) Reply {
	reply := Reply{Content: result.Content(), IsError: result.Err != nil}
	var data []byte
	if reply.Content != nil {
		data = jsonPart(reply.Content)
	} else {
		reply.Content = tool.Content{tool.Text(result.Text())}
	}
	if reply.IsError || o.form == structured.None {
		reply.Structured = structured.Object(data)
		return reply
	}
	if whole := result.JSON(); whole != nil {
		text := reply.Content[0].Text
		if limit := exceededLimit(result, text); limit > 0 {
			fitted, err := fit.JSON(whole, o.schema, limit)
			if err != nil {
				return reply.failed(tooLarge)
			}
			whole, reply.Content = fitted.JSON, append(reply.Content, tool.Text(strings.TrimSpace(fitted.Notice)))
		}
		if data = whole; !o.admits(whole) {
			data = validJSON(text) // Middleware that edits a result's text gives it back as text.
		}
	}
	switch {
	case !o.admits(data):
		return reply.failed(notStructured)
	case o.form == structured.AsIs:
		reply.Structured = data
	default:
		reply.Structured = o.form.Content(data)
	}
	return reply
}

func (r Reply) failed(why string) Reply {
	return Reply{Content: append(r.Content, tool.Text(why)), IsError: true}
}

// exceededLimit returns about [tool.MaxResultBytes], which cuts only a result's text, if its JSON is past that. Else it returns 0.
func exceededLimit(result tool.Result, text string) int {
	data := result.JSON()
	if len(text) >= len(data) && text[:len(data)] == string(data) {
		return 0
	}
	whole := tool.JSONResult(data).Text() // The text may be a middleware's own.
	if cut := toolaccess.WithText(result, whole).Text(); cut != whole {
		return min(len(cut), len(whole)-1)
	}
	return 0
}

// jsonPart returns the first part that [tool.JSON] made, unless a limit has cut it.
func jsonPart(parts tool.Content) []byte {
	for _, part := range parts {
		if part.Kind == tool.PartText && part.MIMEType == "application/json" {
			return validJSON(part.Text)
		}
	}
	return nil
}

func validJSON(text string) []byte {
	if data := []byte(strings.TrimSpace(text)); json.Valid(data) {
		return data
	}
	return nil
}
