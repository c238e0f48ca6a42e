package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// The signatures of other libraries' clients and handlers.

// isOptionList reports whether a variadic parameter is for options, such as ...grpc.CallOption, which a model cannot give.
// An empty interface, a union and a type with a codec all have a JSON representation, so they are lists like any other.
func (r *toolResolver) isOptionList(param *types.Var, about directive.Set) bool {
	list, ok := param.Type().(*types.Slice)
	if !ok || about.Has(directive.Inject) || r.codecFor(list.Elem()) != nil || r.codecFor(list) != nil {
		return false
	}
	switch under := list.Elem().Underlying().(type) {
	case *types.Signature:
	case *types.Interface:
		if under.Empty() || slices.ContainsFunc(r.layers(list.Elem()), func(l layer) bool { return l.directives.Has(directive.OneOf) }) {
			return false
		}
	default:
		return false
	}
	if d := about.Get(directive.Param); d != nil {
		r.report.Addf(d.Pos, diag.MisplacedDirective, "%s is given nothing, so it is not a property", param.Name()).
			Hintf("remove this, or list the types of %s with //tool:oneOf", r.spell(list.Elem()))
	}
	return true
}

var mcpLibraries = []string{"github.com/modelcontextprotocol/go-sdk/mcp", "github.com/mark3labs/mcp-go/mcp"}

// isMCP reports whether t is, or points to, a type that an MCP library declares under that name.
func isMCP(t types.Type, name string) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if alias, ok := t.(*types.Alias); ok && isMCP(alias.Rhs(), name) {
		return true
	}
	declared := declaredName(t)
	return declared != nil && declared.Name() == name && declared.Pkg() != nil && slices.Contains(mcpLibraries, declared.Pkg().Path())
}

const handlerHint = "put the directives on a func(context.Context, In) (Out, error), and have the handler call that; " +
	"return a tool.Content for text or images, and an error for a failure"

// isMCPHandler reports a function that takes an MCP library's request, whose fields would become the tool's properties.
func (r *toolResolver) isMCPHandler(t *model.Tool, params []*types.Var, about map[string]directive.Set) bool {
	i := slices.IndexFunc(params, func(param *types.Var) bool {
		return isMCP(param.Type(), "CallToolRequest") && !about[param.Name()].Has(directive.Inject)
	})
	if i >= 0 && r.isNew(t.Pos, "handler") {
		r.report.Addf(t.Pos, diag.BadSignature, "%s is an MCP library's handler: it takes a %s, which a model does not send", t.Func.Name(), r.spell(params[i].Type())).
			Hintf(handlerHint)
	}
	return i >= 0
}

// checkMCPResult reports a function that returns an MCP library's result, and whether that makes it no tool.
func (r *toolResolver) checkMCPResult(t *model.Tool, values []*types.Var) (refused bool) {
	switch {
	case !isMCP(values[0].Type(), "CallToolResult"):
	case r.reported[fault{t.Pos, "handler"}]:
		return true
	case len(values) > 1:
		r.report.Addf(t.Pos, diag.BadSignature, "%s is an MCP library's handler: its result is the %s in the middle, which would be dropped",
			t.Func.Name(), r.spell(values[1].Type())).Hintf(handlerHint)
		return true
	case !slices.Contains(t.Nolint, diag.ForeignResult):
		r.report.Warnf(t.Pos, diag.ForeignResult, "%s returns a %s, which is sent as JSON text: its images and its isError mean nothing to a client",
			t.Func.Name(), r.spell(values[0].Type())).
			Hintf("return a tool.Content for text or images, your own type for data, and an error for a failure")
	}
	return false
}
