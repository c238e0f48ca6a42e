package conformance

import (
	"context"
	"net/http/httptest"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// trial is one check of one adapter. A check sets its fields, and then calls converse.
type trial struct {
	*testing.T
	adapter    Adapter
	documented verdict

	ctx      context.Context
	service  *fixture.Service                 // of the next or the last conversation
	change   func(tool.Set) (tool.Set, error) // of the fixture's tools, unless it is nil
	options  []tool.Option
	scopes   []string
	script   string
	cutOff   bool
	approves bool
	replay   bool
	reviewer string

	readsRepeat bool // see Conversation
}

func newTrial(t *testing.T, adapter Adapter, documented verdict) *trial {
	return &trial{T: t, adapter: adapter, documented: documented, ctx: t.Context(), service: fixture.New()}
}

// isMCP reports that calls come one by one from a client, and not in a model's reply.
func (t *trial) isMCP() bool { return t.adapter.Format == provider.MCP }

// patience returns how long to wait for an event that would make the verdict v. The wait
// is long only if the table expects the event, so that no check is slow or flaky.
func (t *trial) patience(v verdict) time.Duration {
	if t.documented == v {
		return time.Minute
	}
	return 100 * time.Millisecond
}

func call(name, arguments string) tool.Call {
	return tool.Call{Name: name, Arguments: []byte(arguments)}
}

// attempt has the model make calls in one reply, and returns the adapter's error.
func (t *trial) attempt(calls ...tool.Call) (*Conversation, error) {
	for i := range calls {
		calls[i].ID = "call_" + strconv.Itoa(i+1)
	}
	c := &Conversation{
		Calls: calls, t: t.T, scopes: t.scopes, script: t.script, cutOff: t.cutOff, approves: t.approves, replay: t.replay,
		reviewer: t.reviewer, readsRepeat: t.readsRepeat, progress: make(chan string, len(calls)),
	}
	options := append([]tool.Option{tool.Use(c.watch), tool.SingleUse(nil)}, t.options...)
	if t.adapter.CannotPause {
		options = append(options, tool.ApproveWith(c.approve))
	}
	set := fixture.NewTools(t.service)
	if t.change != nil {
		var err error
		set, err = t.change(set)
		require.NoError(t, err)
	}
	c.Dispatcher = tool.NewDispatcher(set, options...)
	ctx := c.Caller(t.ctx)
	if !t.isMCP() {
		server := httptest.NewServer(&model{c, apis[t.adapter.Format]})
		defer server.Close()
		c.URL = server.URL
		ctx = tool.WithProgress(ctx, func(p tool.Progress) { c.Progress(p.Message) })
	}
	return c, t.adapter.Converse(ctx, t.T, c)
}

// converse is attempt, for a run that must go on until the model has read one result to each call.
func (t *trial) converse(calls ...tool.Call) *Conversation {
	t.Helper()
	c, err := t.attempt(calls...)
	require.NoError(t, err, "the run was aborted")
	require.Len(t, c.results, len(calls), "each call has one result")
	for i, a := range c.results {
		if !t.isMCP() {
			assert.Equal(t, calls[i].ID, a.id)
		}
		if a.name != "" {
			assert.Equal(t, calls[i].Name, a.name, "a result names the tool as its call did")
		}
	}
	return c
}

func (t *trial) succeeded(a received, text string) {
	t.Helper()
	assert.False(t, a.failed, a.text)
	assert.Contains(t, a.text, text)
}

func (t *trial) failed(a received, text string) {
	t.Helper()
	assert.True(t, a.failed, "not marked as an error: %s", a.text)
	assert.False(t, a.protocolError, "a model does not read a protocol error: %s", a.text)
	assert.Contains(t, a.text, text)
}

// ran checks that the tools did exactly these things, in any order.
func (t *trial) ran(lines ...string) {
	t.Helper()
	assert.ElementsMatch(t, lines, t.service.Log())
}

// saw reports whether middleware saw a call of that name end in that kind of error.
func (c *Conversation) saw(name string, kind tool.Kind) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.seen, func(s sighting) bool { return s.name == name && s.kind == kind })
}

// offered returns the JSON of the tool that the model was shown under that name, or "".
func (c *Conversation) offered(name string) string {
	for _, def := range c.tools {
		if def.GetText("name") == name {
			return def.String()
		}
	}
	return ""
}
