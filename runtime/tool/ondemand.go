package tool

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// The names of the tools that [OnDemand] adds.
const (
	SearchToolsName = "search_tools"
	CallToolName    = "call_tool"
)

// OnDemand keeps the tools for which hide reports true out of [Dispatcher.Definitions], or all
// tools if hide is nil. In their place come two: search_tools(query) returns the definitions of
// the hidden tools that match best, and call_tool(name, arguments) calls one.
//
// A call through call_tool is a call of the real tool to scopes, approval, middleware and
// batches; only [Result.CalledAs] differs. Hiding is not a guard: a hidden tool can also be called
// by its own name. [NewDispatcher] panics if the set already has one of the two names.
func OnDemand(hide func(Definition) bool) Option {
	if hide == nil {
		hide = func(Definition) bool { return true }
	}
	return func(c *config) { c.hide = hide }
}

// hideTools applies OnDemand. Its two tools can be called, but are not among d.tools.
func (d *Dispatcher) hideTools() {
	for i := range d.tools {
		d.tools[i].hidden = d.hide(d.tools[i].clone())
	}
	add := func(definition Definition, handler codec.Tools) *preparedTool {
		if d.byName[definition.Name] != nil {
			panic("tool: OnDemand needs the name " + strconv.Quote(definition.Name) + ", which the set uses; use Prefix, Edit or Filter on the set")
		}
		t := new(preparedTool)
		d.prepare(t, &entry{Definition: definition, Handler: handler})
		d.byName[t.Name] = t
		return t
	}
	d.searchTool, d.callTool = add(searchToolsDefinition, searchHandler{d}), add(callToolDefinition, callToolHandler{})
	// Until its arguments are read, it is not known which tool they are for.
	d.callTool.options.HasSecrets = slices.ContainsFunc(d.set.entries(), func(e entry) bool { return d.byName[e.Definition.Name].options.HasSecrets })
	d.callTool.options.MaxDepth++
	d.callTool.options.Tool.OuterLevels = 1 // The limit on depth is for the real tool's arguments.
}

var callToolDefinition = Definition{
	Name:        CallToolName,
	Description: "Calls a tool that " + SearchToolsName + " has found.",
	InputSchema: `{"type":"object","properties":{` +
		`"name":{"type":"string","description":"The tool's name."},` +
		`"arguments":{"type":"object","description":"The tool's arguments, as its input_schema describes them.","additionalProperties":true}},` +
		`"required":["name"],"additionalProperties":false}`,
}

var callToolRules = codec.ObjectRules{Properties: []codec.Property{{Name: "name", Required: true}, {Name: "arguments"}}}

// callToolArguments is the arguments of call_tool.
type callToolArguments struct {
	name      string
	arguments []byte
}

// UnmarshalJSON keeps the real tool's arguments for its own decoder to judge. They may
// come inside a string, since the strict formats cannot declare an object with any properties.
func (e *callToolArguments) UnmarshalJSON(data []byte) error {
	if e.arguments = bytes.Clone(data); data[0] == '"' {
		e.arguments = []byte(codec.Unquote(data))
	}
	return nil
}

// callToolHandler is the handler of call_tool. Only its Decode is used: a valid call becomes one of the real tool.
type callToolHandler struct{}

func (callToolHandler) Decode(_ string, r *codec.Reader) any {
	var e callToolArguments
	r.Object(&callToolRules, func(property string) {
		if property == "name" {
			e.name = r.String(nil)
		} else {
			r.JSON(&e, func() { r.Skip(codec.AnyType) })
		}
	})
	return &e
}

func (callToolHandler) Inject(context.Context, string, any) error { return nil }

func (callToolHandler) Call(context.Context, string, any, *codec.Writer) error {
	return Fail("it names no tool")
}

// unwrapCallTool turns a call of call_tool into a call of the tool that it names.
// It leaves an invalid one as it is, for checkCall to refuse.
func (c *callState) unwrapCallTool(call *Call) {
	if len(call.Arguments) > c.maxArgumentBytes {
		return
	}
	in := input{tool: c.callTool, text: string(call.Arguments)}
	args, report := in.read(wire.NoRewrite, 0, nil)
	e, _ := args.(*callToolArguments)
	if report != nil && len(report.Problems) > 0 {
		if e.name != "" && slices.ContainsFunc(report.Problems, isBesideName) {
			*call = call.Refuse(Invalid("arguments", `put the tool's own properties inside this one, as in {"name": "…", "arguments": {…}}, and none beside it`))
		}
		return
	}
	if e.name == CallToolName {
		*call = call.Refuse(Invalid("name", CallToolName+" cannot call itself; give the name of the tool to run"))
		return
	}
	if report != nil {
		c.repairs = repairsOf(report)
		for i, repair := range c.repairs {
			if rest, inside := strings.CutPrefix(repair.Path, "/arguments/"); inside {
				c.repairs[i].Path = "/" + rest
			}
		}
	}
	call.Name, call.Arguments = e.name, e.arguments
	c.tool, c.unwrapped = c.find(e.name), true
}

// isBesideName reports whether a problem is with a property that call_tool does not have.
func isBesideName(problem wire.Note) bool {
	property, _, _ := strings.Cut(strings.TrimPrefix(problem.Path, "/"), "/")
	return property != "" && property != "name" && property != "arguments"
}
