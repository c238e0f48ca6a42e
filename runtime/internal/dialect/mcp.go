package dialect

import "github.com/toolgen/toolgen/internal/rt/jsontree"

// MCP is the dialect of the Model Context Protocol's "tools/list". It has no replies, and so only declarations.
var MCP = &Dialect{Name: "mcp", takesAnySchema: true, examplesApart: true, checkTool: checkMCPTool}

func checkMCPTool(c *checker, t Declaration) {
	if _, err := jsontree.Parse(t.OutputSchema); err != nil && t.OutputSchema != "" {
		c.fail(nil, "the output schema is not JSON: "+err.Error(), correctIt)
	}
	if meta, _ := jsontree.Parse(t.Meta); t.Meta != "" && !meta.Is(jsontree.Object) {
		c.fail(nil, "Meta is not a JSON object", correctIt)
	}
}
