package conformance

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Conversation is one question to a model, which makes its calls, reads their results, and says that it is done.
// Its methods are safe for concurrent use.
type Conversation struct {
	Dispatcher *tool.Dispatcher
	URL        string      // of the scripted model, which takes any path and key; empty for MCP
	Calls      []tool.Call // what the model asks for; an MCP client makes them in order

	t        *testing.T
	scopes   []string
	script   string // the first reply, if it is not made of Calls
	cutOff   bool   // the reply stops at the token limit
	approves bool
	replay   bool
	reviewer string

	readsRepeat bool // Settle gives the model the result of a repeated answer, and not that of the first

	mu          sync.Mutex
	tools       []*jsontree.Value // as the model was shown them
	results     []received        // as the model first read them
	latest      []received        // as it last read them
	lastRequest *jsontree.Value
	questions   []string
	replayed    bool
	seen        []sighting
	progress    chan string
}

// sighting is a call as middleware saw it.
type sighting struct {
	id, name string
	kind     tool.Kind
}

// customer is the principal of every conversation.
const customer = "ann"

// Caller returns ctx with the caller's scopes and principal, and any reviewer. An MCP server derives each request's context with it.
func (c *Conversation) Caller(ctx context.Context) context.Context {
	if c.reviewer != "" {
		ctx = tool.WithReviewer(ctx, c.reviewer)
	}
	return tool.WithPrincipal(tool.WithScopes(ctx, c.scopes...), customer)
}

// Ask shows a person the question that the adapter gave, and reports whether they approve.
func (c *Conversation) Ask(question string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.questions = append(c.questions, question)
	return c.approves
}

// Question is for a host that has to word the question itself. It joins the parts that are not empty.
func Question(display string, beside ...string) string {
	for _, text := range beside {
		if text != "" {
			display += "\n\n" + text
		}
	}
	return display
}

func (c *Conversation) approve(_ context.Context, call *tool.Invocation) (tool.Decision, error) {
	if c.Ask(Question(call.Display(), call.Preview)) {
		return tool.Approve, nil
	}
	return tool.Deny, nil
}

// Replay reports whether to deliver the person's answer a second time, as a retry
// would. An adapter whose answers cannot be delivered twice does not call it.
func (c *Conversation) Replay() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.replayed = c.replay
	return c.replay
}

// Settle replaces each result that waits for approval, as the loop around a provider's SDK does.
func (c *Conversation) Settle(ctx context.Context, results []tool.Result) []tool.Result {
	results = slices.Clone(results)
	for i, result := range results {
		switch p := result.Pending; {
		case p == nil:
		case c.Ask(Question(p.Display(), p.Preview)):
			results[i] = c.Dispatcher.Resume(ctx, *p)
			if c.Replay() {
				if again := c.Dispatcher.Resume(ctx, *p); c.readsRepeat {
					results[i] = again
				}
			}
		default:
			results[i] = c.Dispatcher.Decline(ctx, *p, "")
		}
	}
	return results
}

// Progress records the message of a progress notification that an MCP client got.
func (c *Conversation) Progress(message string) { c.progress <- message }

// Listed records an MCP client's result of tools/list, in any type that encodes as the protocol's JSON.
func (c *Conversation) Listed(result any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tools = find(c.tree(result), isTool)
}

// Answered records an MCP client's result of the next of Calls, likewise, or else its protocol error.
func (c *Conversation) Answered(result any, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.results = append(c.results, c.fromMCP(result, err))
}

// AnsweredAgain is Answered for a call that was repeated because of [Conversation.Replay].
func (c *Conversation) AnsweredAgain(result any, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest = append(c.latest, c.fromMCP(result, err))
}

func (c *Conversation) fromMCP(result any, err error) received {
	if err != nil {
		return received{text: err.Error(), failed: true, protocolError: true}
	}
	return apis[provider.MCP].read(c.tree(result))
}

func (c *Conversation) tree(value any) *jsontree.Value {
	data, err := json.Marshal(value)
	require.NoError(c.t, err)
	tree, err := jsontree.Parse(string(data))
	require.NoError(c.t, err)
	return tree
}

// watch is the dispatcher's middleware.
func (c *Conversation) watch(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
	result := next(ctx)
	seen := sighting{id: call.ID, name: call.Name}
	if result.Err != nil {
		seen.kind = result.Err.Kind
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seen = append(c.seen, seen)
	return result
}
