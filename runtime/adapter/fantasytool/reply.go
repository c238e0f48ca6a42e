package fantasytool

import (
	"context"
	"slices"
	"sync"

	"charm.land/fantasy"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// reply is what the calls of one of the model's replies share.
type reply struct {
	format   provider.Format
	overlaps bool

	offered     map[string]*agentTool // the request's tools; nil for one that is not a dispatcher's
	dispatchers []*tool.Dispatcher    // of those tools
	slots       map[*tool.Dispatcher]chan struct{}
	stopReason  string
	batch       tool.Batch

	mu        sync.Mutex
	calls     []replyCall
	results   int // how many of them fantasy has a result for; counted only if they overlap
	newResult *sync.Cond
}

type replyCall struct {
	written    tool.Call        // by the model
	passed     fantasy.ToolCall // to fantasy
	unreadable bool             // passed has no trace of its arguments
	taken      bool
}

func newReply(of *run) *reply {
	r := &reply{format: of.format, overlaps: of.overlaps, offered: map[string]*agentTool{}, slots: map[*tool.Dispatcher]chan struct{}{}}
	r.newResult = sync.NewCond(&r.mu)
	return r
}

func (r *reply) offer(name string, t *agentTool) {
	r.offered[name] = t
	if d := t.dispatcher; r.slots[d] == nil {
		r.dispatchers, r.slots[d] = append(r.dispatchers, d), make(chan struct{}, d.Settings().Concurrency)
	}
}

// add notes the next call, and returns the name and the input to give fantasy for it. Those are what will run,
// so that fantasy neither refuses nor repairs the call, and a wrapper that checks calls is not misled by an alias or a repair.
func (r *reply) add(ctx context.Context, id, name, input string) (passedName, passedInput string) {
	c := replyCall{written: tool.Call{ID: id, Name: name, Arguments: []byte(input)}, passed: fantasy.ToolCall{ID: id, Name: name, Input: input}}
	t, isOffered := r.offered[name]
	if !isOffered {
		if d, def := r.owner(name); d != nil && r.offered[def.Name] != nil && r.offered[def.Name].dispatcher == d {
			t, c.passed.Name = r.offered[def.Name], def.Name
		}
	}
	if t != nil {
		c.passed.Input, c.unreadable = inputFor(withoutRun(ctx), t.dispatcher, c.written)
	}
	r.calls = append(r.calls, c)
	return c.passed.Name, c.passed.Input
}

// owner returns the dispatcher that knows a name, or nil.
func (r *reply) owner(name string) (*tool.Dispatcher, tool.Definition) {
	for _, d := range r.dispatchers {
		if def, found := d.Lookup(tool.Call{Name: name}); found {
			return d, def
		}
	}
	return nil, tool.Definition{}
}

// take returns the call to dispatch for params, and its place in the reply. Each is found once, and none if r is nil.
func (r *reply) take(params fantasy.ToolCall) (index int, call tool.Call, found bool) {
	if r == nil {
		return 0, call, false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	// Calls may share an ID, and a wrapper or a repair function may have changed the rest.
	for _, matches := range []func(replyCall) bool{
		func(c replyCall) bool { return c.passed == params },
		func(c replyCall) bool { return c.passed.Name == params.Name },
		func(replyCall) bool { return true },
	} {
		index = slices.IndexFunc(r.calls, func(c replyCall) bool { return !c.taken && c.passed.ID == params.ID && matches(c) })
		if index < 0 {
			continue
		}
		c := &r.calls[index]
		if c.taken, call = true, c.written; c.passed != params && !c.unreadable {
			call = tool.Call{ID: params.ID, Name: params.Name, Arguments: []byte(params.Input)}
		}
		return index, provider.CheckCall(r.format, r.stopReason, call), true
	}
	return 0, call, false
}

func (r *reply) dispatch(ctx context.Context, t *agentTool, index int, call tool.Call) tool.Result {
	if t.def.ReadOnly != tool.Yes {
		r.awaitResults(index)
		r.reportUnoffered(ctx, index)
	} else if slots := r.slots[t.dispatcher]; slots != nil {
		slots <- struct{}{}
		defer func() { <-slots }()
	}
	return r.batch.Dispatch(ctx, t.dispatcher, call)
}

// awaitResults keeps a write from overtaking the n calls before it, all of which fantasy has started.
func (r *reply) awaitResults(n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.overlaps && r.results < n {
		r.newResult.Wait()
	}
}

func (r *reply) countResult() {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.results++
	r.newResult.Broadcast()
}

// reportUnoffered shows middleware and the batch those of the first n calls that fantasy has answered with "tool not found".
func (r *reply) reportUnoffered(ctx context.Context, n int) {
	var unoffered []tool.Call
	r.mu.Lock()
	for i, c := range r.calls[:n] {
		if _, isOffered := r.offered[c.passed.Name]; !isOffered && !c.taken && r.dispatchers != nil {
			unoffered, r.calls[i].taken = append(unoffered, c.written), true
		}
	}
	r.mu.Unlock()
	for _, call := range unoffered {
		d, _ := r.owner(call.Name)
		if d == nil {
			d = r.dispatchers[0]
		}
		r.batch.Dispatch(ctx, d, call.Refuse(notOffered(call.Name)))
	}
}

func notOffered(name string) error {
	return &tool.Error{Kind: tool.KindDenied, Message: name + " did not run: it is not one of the tools that you have now."}
}
