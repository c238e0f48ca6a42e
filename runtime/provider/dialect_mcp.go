package provider

import (
	"encoding/json"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/tool"
)

// MCP is the format of the Model Context Protocol's "tools/list".
const MCP Format = "mcp"

func init() { register(dialect{format: MCP, rank: 1, define: mcpTool, checkTool: checkMCPTool}) }

// StructuredContent returns the "structuredContent" of an MCP result, to match
// the "outputSchema" that [Definitions] gives for def: an object as it is, and
// any other type as {"result": …}, which clients of every revision accept.
//
// It returns nil after an error, and for a tool that has no output schema or returns a string.
func StructuredContent(def tool.Definition, result tool.Result) json.RawMessage {
	return structured.FormOf(def.OutputSchema).Content(result.JSON())
}

func mcpTool(t parsed) *value {
	annotations := object(
		hint("readOnlyHint", t.ReadOnly), hint("destructiveHint", t.Destructive),
		hint("idempotentHint", t.Idempotent), hint("openWorldHint", t.OpenWorld))
	if len(annotations.Members) == 0 {
		annotations = nil
	}
	return object(text("name", t.Name), optional("title", t.Title), optional("description", t.Description),
		field("inputSchema", t.input), field("outputSchema", structured.Schema(t.output())), field("annotations", annotations),
		field("_meta", mcpMeta(t)))
}

func hint(key string, h tool.Hint) jsontree.Member {
	if h == tool.Unstated {
		return field(key, nil)
	}
	return field(key, jsontree.NewBool(h == tool.Yes))
}

// mcpMeta returns nil if there is no Meta, or it is not a JSON object.
func mcpMeta(t parsed) *value {
	if meta, err := jsontree.Parse(t.Meta); err == nil && meta.Kind == jsontree.Object {
		return meta
	}
	return nil
}

func checkMCPTool(c *checker, t parsed) {
	c.checkOutputSchema(t)
	if t.Meta != "" && mcpMeta(t) == nil {
		c.fail(nil, "Meta is not a JSON object", correctIt)
	}
}
