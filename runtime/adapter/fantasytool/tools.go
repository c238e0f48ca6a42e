// Package fantasytool gives the tools of a [tool.Dispatcher] to an agent of charm.land/fantasy.
//
// [Tools] lists them, and [NewAgent] makes the agent that runs them. An error is an error response
// for the model, and does not end the run. fantasy cannot pause, so approval needs [tool.ApproveWith].
//
// [Import], [Run] and [Content] are for moving fantasy's own tools over, one at a time.
package fantasytool

import (
	"context"
	"fmt"
	"maps"
	"sync"

	"charm.land/fantasy"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Tools returns the tools of d that the caller of ctx may use. Each call is checked again, under the context
// of its run. Those that are read-only are parallel. They run only in an agent that [NewAgent] has made.
//
// Their Info lists no required properties, since fantasy would refuse a call before it could be repaired.
// The model is sent the whole schema. A wrapper around one of them must pass its ProviderOptions on.
func Tools(ctx context.Context, d *tool.Dispatcher) []fantasy.AgentTool {
	var tools []fantasy.AgentTool
	for _, def := range d.Definitions(ctx) {
		tools = append(tools, &agentTool{dispatcher: d, def: def})
	}
	return tools
}

type agentTool struct {
	dispatcher *tool.Dispatcher
	def        tool.Definition

	mu      sync.Mutex // Runs may share a tool, and each may set its options.
	options fantasy.ProviderOptions
}

// Info decodes the schema each time, because fantasy changes it in place.
func (t *agentTool) Info() fantasy.ToolInfo {
	properties, _ := decodeSchema([]byte(t.def.InputSchema))["properties"].(object)
	if properties == nil {
		properties = object{}
	}
	return fantasy.ToolInfo{
		Name: t.def.Name, Description: t.def.Description, Parameters: properties, Required: []string{}, Parallel: t.def.ReadOnly == tool.Yes,
	}
}

func (t *agentTool) Run(ctx context.Context, params fantasy.ToolCall) (fantasy.ToolResponse, error) {
	r := runOf(ctx).latest()
	index, call, found := r.take(params)
	if !found {
		return fantasy.ToolResponse{}, fmt.Errorf("fantasytool: %s did not run: the call must come from the model of an agent "+
			"that fantasytool.NewAgent has made, and runs only once", params.Name)
	}
	switch offered, isOffered := r.offered[params.Name]; {
	case !isOffered: // fantasy runs a tool that is not active.
		call = call.Refuse(notOffered(params.Name))
	case offered == nil:
		return fantasy.ToolResponse{}, fmt.Errorf("fantasytool: %s did not run: its wrapper must pass ProviderOptions on", params.Name)
	case params.Name != t.def.Name:
		return fantasy.ToolResponse{}, fmt.Errorf("fantasytool: %s did not run: a wrapper cannot rename %s; use tool.Set.Edit", params.Name, t.def.Name)
	}
	asked := new(extras)
	ctx = context.WithValue(withoutRun(ctx), extrasKey{}, asked)
	result := r.dispatch(ctx, t, index, call)
	switch p := result.Pending; {
	case p == nil:
	case p.Via != "":
		result = t.dispatcher.Decline(ctx, *p, "")
	case t.dispatcher.Settings().Store == nil: // Nobody would ever see it.
		result = t.dispatcher.Decline(ctx, *p, "it needs a person's approval, and this agent has no one to ask.")
	}
	return response(r.format, result, asked), asked.endOfRun(result)
}

func (t *agentTool) SetProviderOptions(options fantasy.ProviderOptions) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.options = options
}

func (t *agentTool) ProviderOptions() fantasy.ProviderOptions {
	t.mu.Lock()
	defer t.mu.Unlock()
	options := fantasy.ProviderOptions{}
	maps.Copy(options, t.options)
	options[markerKey] = &marker{t}
	return options
}

const markerKey = "toolgen"

// marker shows the agent's model which tools of a request are a dispatcher's. Provider
// options are all that fantasy carries from a tool to there, through the application's wrappers too.
type marker struct{ tool *agentTool }

func (*marker) Options()                     {}
func (*marker) MarshalJSON() ([]byte, error) { return []byte("{}"), nil }
func (*marker) UnmarshalJSON([]byte) error   { return nil }
