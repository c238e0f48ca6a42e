package mcpserve

import (
	"context"
	"crypto/rand"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/toolgen/toolgen/runtime/internal/tracemeta"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Request is one tools/call.
type Request struct {
	Name      string
	Arguments []byte
	Meta      map[string]any
	Revision  string // of the protocol; empty if unknown

	// State and Action are the requestState of a repeated call, and [ActionOf] the user's answer.
	State, Action string

	Client   Client
	Serves   func(name string) bool // reports whether the server still has a tool that search_tools finds or call_tool names
	Progress func(tool.Progress)    // sends a report, and may block; nil if the client asked for none
}

// Reply is the response to a [Request].
type Reply struct {
	Content    tool.Content
	Structured []byte // a JSON object, or nil
	IsError    bool

	ForUser tool.Content   // goes after Content, with the annotation "audience": ["user"]
	Meta    map[string]any // the result's _meta, or nil

	// Question and State, if set, are sent in place of a result: the client asks its user, and repeats the call.
	Question, State string

	// CannotAsk, if set, is the message of the protocol error -32021, whose data is [RequiredCapabilities].
	CannotAsk string
}

// Call serves a call of one of the catalog's tools.
func (c *Catalog) Call(ctx context.Context, req Request) Reply {
	ctx = withTrace(ctx, req.Meta)
	var reports *relay
	if req.Progress != nil { // Otherwise any listener on ctx stays.
		reports = &relay{send: req.Progress}
		ctx = tool.WithProgress(ctx, reports.add)
	}
	if req.Name == tool.SearchToolsName || req.Name == tool.CallToolName {
		ctx = c.dispatcher.WithOffered(ctx, req.Serves)
	}
	var result tool.Result
	switch removed := c.removedTarget(req); {
	case removed != "":
		result = c.refuse(ctx, req, &tool.Error{Kind: tool.KindUnknownTool, Message: removed + " did not run: the server no longer has this tool."})
	case req.State != "" && req.Action != "":
		result = c.takeAnswer(ctx, req)
	default:
		result = c.dispatcher.Dispatch(ctx, req.call())
		switch p := result.Pending; {
		case p == nil:
		case p.Via != "":
			result = c.dispatcher.Decline(ctx, *p, "")
		case req.Client.Repeats(ctx):
			return c.ask(ctx, req, *p)
		default:
			result = c.askAndWait(ctx, req.Client, *p)
		}
	}
	if reports != nil {
		reports.finish(ctx, result)
	}
	var out output
	if t := c.Find(req.Name); t != nil { // The SDK's middleware may have changed the name.
		out = t.output
	}
	return out.reply(result).forRevision(req.Revision)
}

// removedTarget returns the tool that a call of call_tool names, if the application has taken it off the server.
func (c *Catalog) removedTarget(req Request) string {
	if req.Name != tool.CallToolName {
		return ""
	}
	def, found := c.dispatcher.Lookup(tool.Call{Name: req.Name, Arguments: req.Arguments})
	if !found || def.Name == req.Name || req.Serves(def.Name) {
		return ""
	}
	return def.Name
}

// RecordUnknown shows the dispatcher's middleware a call of a tool that the server does not have. The client
// should still get the SDK's error, because the dispatcher's would overlook the server's other tools.
func (c *Catalog) RecordUnknown(ctx context.Context, req Request) {
	// One that was removed from the server is not unknown to the dispatcher.
	if c.Find(req.Name) == nil {
		c.dispatcher.Dispatch(withTrace(ctx, req.Meta), req.call())
	}
}

// RecordDenied shows the dispatcher's middleware a call that was refused for its scopes. The tool does not run.
func (c *Catalog) RecordDenied(ctx context.Context, name string) {
	c.refuse(ctx, Request{Name: name}, reason("its token lacks a scope."))
}

// reason is why a call is denied, as a sentence for the model.
type reason string

func (r reason) Error() string { return string(r) }

// refuse denies a call without touching any approval that it may name.
func (c *Catalog) refuse(ctx context.Context, req Request, why error) tool.Result {
	return c.dispatcher.Dispatch(ctx, req.call().Refuse(why))
}

var (
	idPrefix = sync.OnceValue(func() string { return "mcp_" + rand.Text()[:12] + "_" })
	lastID   atomic.Uint64
)

// call makes up an ID. The SDKs keep the JSON-RPC ID from a handler, and it is unique only within one session.
func (r *Request) call() tool.Call {
	id := strconv.AppendUint(append(make([]byte, 0, 40), idPrefix()...), lastID.Add(1), 10)
	return tool.Call{ID: string(id), Name: r.Name, Arguments: r.Arguments}
}

func withTrace(ctx context.Context, meta map[string]any) context.Context {
	var fields map[string]string
	for _, key := range [...]string{"traceparent", "tracestate", "baggage"} {
		if value, ok := meta[key].(string); ok {
			if fields == nil {
				fields = map[string]string{}
			}
			fields[key] = value
		}
	}
	if fields == nil {
		return ctx
	}
	return tracemeta.With(ctx, fields)
}
