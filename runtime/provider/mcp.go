package provider

import (
	"encoding/json"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/internal/clientjson"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// MCP is the format of the Model Context Protocol's "tools/list".
const MCP Format = "mcp"

var mcp = &jsonShapes{declare: mcpTool}

// StructuredContent returns the "structuredContent" of an MCP result, to match
// the "outputSchema" that [Definitions] gives for def: an object as it is, and
// any other type as {"result": …}, which clients of every revision accept.
//
// It returns nil after an error, for a tool that has no output schema or returns a string,
// and for a result of another type than the schema's, such as text that middleware has put in its place.
//
// A [tool.JSON] part that is marked with [tool.ForClient] is the structured content instead: the first that the output
// schema admits, if the model gets no JSON of its own, or simply the first if the schema gives no structured content.
func StructuredContent(def tool.Definition, result tool.Result) json.RawMessage {
	form, types := structured.FormOf(def.OutputSchema), structured.TypesOf(def.OutputSchema)
	if content, _ := clientjson.Structured(result, form, types); content != nil {
		return content
	}
	if !types.Admit(result.JSON()) {
		return nil
	}
	return form.Content(result.JSON())
}

func mcpTool(t dialect.Declaration) *value {
	annotations := object(
		hint("readOnlyHint", t.ReadOnly), hint("destructiveHint", t.Destructive),
		hint("idempotentHint", t.Idempotent), hint("openWorldHint", t.OpenWorld))
	return object(text("name", t.Name), optional("title", t.Title), optional("description", t.Description),
		field("inputSchema", t.Schema), field("outputSchema", structured.Schema(parse(t.OutputSchema))),
		when(len(annotations.Members) > 0, "annotations", annotations), field("_meta", parse(t.Meta)))
}

func hint(key string, h tool.Hint) jsontree.Member {
	return when(h != tool.Unstated, key, jsontree.NewBool(h == tool.Yes))
}
