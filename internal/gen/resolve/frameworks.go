package resolve

import (
	"go/types"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// frameworkTypes are the types in which an agent framework gives a tool its call, or takes its result. As data, a
// model would fill in the first, and would be sent the second as a success whatever it says. See mcp.go for MCP's.
var frameworkTypes = []struct {
	path, name string
	what, hint string
	only       func(*typeResolver) bool // where it is refused, if it can be data elsewhere, as in a message of a conversation
}{
	{"charm.land/fantasy", "ToolCall", "fantasy's request", requestHint + servedBy + "fantasytool", nil},
	{"charm.land/fantasy", "ToolResponse", "fantasy's response", responseHint + servedBy + "fantasytool", nil},

	{eino + "schema", "ToolArgument", "eino's request", requestHint + servedBy + "einotool", nil},
	{eino + "schema", "ToolCall", "eino's request", requestHint + servedBy + "einotool", inParameter},
	{eino + "schema", "ToolResult", "eino's response", responseHint + servedBy + "einotool", nil},
	{eino + "schema", "StreamReader", "eino's streamed response", "return the whole result" + servedBy + "einotool", nil},
	{eino + "compose", "ToolInput", "eino's request", requestHint + servedBy + "einotool", nil},
	{eino + "compose", "ToolOutput", "eino's response", responseHint + servedBy + "einotool", nil},
	{eino + "components/tool", "Option", "an option of eino's call", "drop it, and take what it carries from the context" + servedBy + "einotool", nil},

	{"google.golang.org/adk/tool", "Context", "ADK's context of a call", adkContextHint, nil},
	{"google.golang.org/adk/v2/agent", "Context", "ADK's context of a call", adkContextHint, nil},
	{"google.golang.org/genai", "FunctionCall", "ADK's request", requestHint + servedBy + "adktool", inParameter},
	{"google.golang.org/genai", "FunctionResponse", "ADK's response", responseHint + servedBy + "adktool", inResult},
}

const (
	eino = "github.com/cloudwego/eino/"

	servedBy       = "; serve the tool with runtime/adapter/"
	requestHint    = "drop it, and take only the argument struct; the call's ID is tool.CallID(ctx), or beside plain parameters //tool:inject id tool.CallID"
	responseHint   = "return a value of your own, a tool.Content for text or images, and an error for a failure"
	adkContextHint = "take a context.Context first, and put what the tool needs on it with adktool.WithContext; the call's ID is tool.CallID(ctx)"
)

func inParameter(r *typeResolver) bool { return len(r.building) == 0 && r.direction == arguments }

func inResult(r *typeResolver) bool { return len(r.building) == 0 && r.direction == results }

// frameworkType refuses one of frameworkTypes. It returns nil for any other type.
func (r *typeResolver) frameworkType(t types.Type) *model.Type {
	for _, row := range frameworkTypes {
		if !isNamed(t, row.path, row.name) || r.binding || row.only != nil && !row.only(r) {
			continue
		}
		if r.firstReport(r.at, row.what) {
			r.report.Addf(r.at, diag.BadSignature, "%s: %s is %s, and not data for a model", strings.Join(r.path, " → "), r.spell(t), row.what).Hintf("%s", row.hint)
		}
		return &model.Type{Go: t}
	}
	return nil
}
