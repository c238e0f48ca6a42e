// Package clientjson chooses the part for the client that MCP carries as a result's structured content.
package clientjson

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/tool"
)

// MetaKey is true in the _meta of a result whose structured content is for the client. MCP has no annotation
// for that, and without one a program that imports the tool would show it to its model.
const MetaKey = "toolgen/structuredContentForClient"

// Structured returns the first JSON part for the client that the tool's output schema admits, as structured content,
// and the client's other parts. content is nil if there is none, or if the schema describes JSON that the model is given.
func Structured(result tool.Result, form structured.Form, types structured.Types) (content []byte, others tool.Content) {
	parts := result.ClientContent()
	if parts == nil || form != structured.None && (result.JSON() != nil || slices.ContainsFunc(result.Content(), isJSON)) {
		return nil, parts
	}
	for i, part := range parts {
		switch data := bytes.TrimSpace([]byte(part.Text)); {
		case !isJSON(part) || !json.Valid(data):
		case form == structured.None:
			return structured.Object(data), slices.Delete(parts, i, i+1)
		case types.Admit(data):
			return form.Content(data), slices.Delete(parts, i, i+1)
		}
	}
	return nil, parts
}

func isJSON(part tool.Part) bool {
	return part.Kind == tool.PartText && part.MIMEType == "application/json"
}
