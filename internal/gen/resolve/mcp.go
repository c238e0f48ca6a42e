package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

const mcpGo = "github.com/mark3labs/mcp-go/mcp"

var mcpLibraries = []string{"github.com/modelcontextprotocol/go-sdk/mcp", mcpGo}

// isMCP reports whether t is, or points to, a type that an MCP library declares under that name.
func isMCP(t types.Type, name string) bool {
	t = model.Pointee(t)
	if alias, ok := t.(*types.Alias); ok && isMCP(alias.Rhs(), name) {
		return true
	}
	declared := declaredName(t)
	return declared != nil && declared.Name() == name && declared.Pkg() != nil && slices.Contains(mcpLibraries, declared.Pkg().Path())
}

const handlerHint = "put the directives on a func(context.Context, In) (Out, error), and have the handler call that; " +
	"return a tool.Content for text or images, and an error for a failure"

// checkMCPRequest reports a function that takes an MCP library's request, whose fields would become
// the tool's properties. It returns whether the function is refused.
func (r *toolResolver) checkMCPRequest(t *model.Tool, params []*types.Var, about map[string]directive.Set) (refused bool) {
	i := slices.IndexFunc(params, func(param *types.Var) bool {
		return isMCP(param.Type(), "CallToolRequest") && !about[param.Name()].Has(directive.Inject)
	})
	if i < 0 {
		return false
	}
	const message = "%s is an MCP library's handler: it takes a %s, which a model does not send"
	request := params[i].Type()
	// The request of mcp-go can be decoded, so such a tool works, if badly.
	if name := declaredName(types.Unalias(innermost(request))); name != nil && name.Pkg().Path() == mcpGo {
		if !slices.Contains(t.Nolint, diag.MCPResult) {
			r.report.Warnf(t.Pos, diag.MCPResult, message, t.Func.Name(), r.spell(request)).Hintf(handlerHint)
		}
		return false
	}
	if r.firstReport(t.Pos, "handler") {
		r.report.Addf(t.Pos, diag.BadSignature, message, t.Func.Name(), r.spell(request)).Hintf(handlerHint)
	}
	return true
}

// checkMCPResult reports a function that returns an MCP library's result, and returns whether it is refused.
func (r *toolResolver) checkMCPResult(t *model.Tool, values []*types.Var) (refused bool) {
	switch {
	case !isMCP(values[0].Type(), "CallToolResult"):
	case r.reported[mistake{t.Pos, "handler"}]:
		return true
	case len(values) > 1:
		r.report.Addf(t.Pos, diag.BadSignature, "%s is an MCP library's handler: its result is the %s in the middle, which would be dropped",
			t.Func.Name(), r.spell(values[1].Type())).Hintf(handlerHint)
		return true
	case !slices.Contains(t.Nolint, diag.MCPResult):
		r.report.Warnf(t.Pos, diag.MCPResult, "%s returns a %s, which is sent as JSON text: its images and its isError mean nothing to a client",
			t.Func.Name(), r.spell(values[0].Type())).
			Hintf("return a tool.Content for text or images, your own type for data, and an error for a failure")
	}
	return false
}
