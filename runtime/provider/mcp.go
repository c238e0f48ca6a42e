package provider

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// StructuredContent returns the "structuredContent" of an MCP result, to match
// the "outputSchema" that [Definitions] gives for def: an object as it is, and
// any other type as {"result": …}, which clients of every revision accept.
//
// It returns nil after an error, and for a tool that has no output schema or returns a string.
func StructuredContent(def tool.Definition, result tool.Result) json.RawMessage {
	var schema map[string]json.RawMessage
	if result.JSON() == nil || json.Unmarshal([]byte(def.OutputSchema), &schema) != nil {
		return nil
	}
	var rootType string
	_ = json.Unmarshal(schema["type"], &rootType) // No type, or several, is neither of those below.
	switch rootType {
	case "string":
		return nil
	case "object":
		return bytes.Clone(result.JSON())
	}
	return slices.Concat([]byte(`{"result":`), result.JSON(), []byte(`}`))
}

func mcpTool(t parsed) *value {
	annotations := object(
		hint("readOnlyHint", t.ReadOnly), hint("destructiveHint", t.Destructive),
		hint("idempotentHint", t.Idempotent), hint("openWorldHint", t.OpenWorld))
	if len(annotations.Members) == 0 {
		annotations = nil
	}
	return object(text("name", t.Name), optional("title", t.Title), optional("description", t.Description),
		field("inputSchema", t.input), field("outputSchema", mcpOutput(t.output)), field("annotations", annotations))
}

func hint(key string, h tool.Hint) jsontree.Member {
	if h == tool.Unstated {
		return field(key, nil)
	}
	return field(key, jsontree.NewBool(h == tool.Yes))
}

func mcpOutput(schema *value) *value {
	switch {
	case schema == nil || schema.GetText("type") == "string":
		return nil
	case schema.GetText("type") == "object":
		return schema
	}
	// $defs stays at the root; whatever else a reference can name moves down.
	each(schema, func(s *value) {
		ref := s.GetText("$ref")
		if ref == "#" || strings.HasPrefix(ref, "#/") && !strings.HasPrefix(ref, "#/$defs/") {
			s.Set("$ref", jsontree.NewString("#/properties/result"+ref[1:]))
		}
	})
	return object(
		field("$schema", schema.Delete("$schema")),
		text("type", "object"),
		field("properties", object(field("result", schema))),
		field("required", jsontree.NewArray(jsontree.NewString("result"))),
		field("additionalProperties", jsontree.NewBool(false)),
		field("$defs", schema.Delete("$defs")))
}
