package anthropictool

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// gatherTime is how long a request waits for the rest. They all come, unless the
// application has removed a tool from the runner since the reply.
const gatherTime = 2 * time.Second

// turn is the calls of one of the model's turns. The runner tells a tool only its name and its input,
// rounded, on a goroutine for each call. A turn matches each such request to its call, gathers
// the requests, and dispatches their calls as one batch, in the model's order.
type turn struct {
	run   *run
	slots []*slot
	all   chan struct{} // closed once every expected slot is asked for

	mu   sync.Mutex // guards asked
	once sync.Once  // sets each slot's content or err
}

// slot is one call of the reply.
type slot struct {
	call     tool.Call
	seenAs   string // the input that the runner passes on
	foreign  bool   // it is for a toolset with a tool of the same name
	expected bool   // the runner has its tool; it gives any other call an error of its own
	asked    int

	content []anthropic.BetaToolResultBlockParamContentUnion
	err     error
}

func newTurn(r *run, reply *anthropic.BetaMessage) *turn {
	t := &turn{run: r, all: make(chan struct{})}
	if reply == nil {
		return t
	}
	calls := dialect.Anthropic.Calls(readBeta(reply, r.stream))
	for _, b := range reply.Content {
		switch {
		case b.Type == "fallback": // The runner skips the calls of the model that refused.
			t.slots = nil
		case b.Type == "tool_use" && !r.others[b.Name]:
			rounded, _ := json.Marshal(b.AsToolUse().Input) // The SDK has decoded it.
			s := &slot{call: tool.Call{Name: b.Name}, seenAs: string(rounded), foreign: b.ToolsetName != "", expected: r.serves(b.Name)}
			if !s.foreign {
				i := slices.IndexFunc(calls, func(call tool.Call) bool { return call.ID == b.ID && call.Name == b.Name })
				if i < 0 {
					continue
				}
				s.call, calls = calls[i], calls[i+1:]
			}
			t.slots = append(t.slots, s)
		}
	}
	t.refuseLookalikes()
	return t
}

// refuseLookalikes refuses calls that differ, yet look the same through the runner: each could get the other's result.
func (t *turn) refuseLookalikes() {
	for _, s := range t.slots {
		if slices.ContainsFunc(t.slots, func(other *slot) bool {
			return other != s && other.looksLike(s.call.Name, s.seenAs) &&
				(other.foreign != s.foreign || dialect.ComparableArguments(other.call.Arguments) != dialect.ComparableArguments(s.call.Arguments))
		}) {
			s.call = s.call.Refuse(tool.Invalid("", "this call cannot be told from another in the same turn; send them one at a time"))
		}
	}
}

func (s *slot) looksLike(name, input string) bool { return s.call.Name == name && s.seenAs == input }

func (t *turn) execute(ctx context.Context, name string, input json.RawMessage) ([]anthropic.BetaToolResultBlockParamContentUnion, error) {
	s := t.ask(name, string(input))
	switch {
	case s == nil:
		return nil, errors.New("the call did not run: it is not in the runner's last reply")
	case s.foreign:
		return nil, errors.New("the call did not run: it is for a toolset that this runner does not have")
	}
	select {
	case <-t.all:
	case <-ctx.Done():
	case <-time.After(gatherTime):
	}
	t.finish(ctx)
	return s.content, s.err
}

// ask returns the matching slot that has been asked for least. When the runner
// tries a turn again, it therefore gets the same results, and no tool runs twice.
func (t *turn) ask(name, input string) *slot {
	t.mu.Lock()
	defer t.mu.Unlock()
	var match *slot
	for _, s := range t.slots {
		if s.expected && s.looksLike(name, input) && (match == nil || s.asked < match.asked) {
			match = s
		}
	}
	if match != nil {
		match.asked++
		if match.asked == 1 && !slices.ContainsFunc(t.slots, func(s *slot) bool { return s.expected && s.asked == 0 }) {
			close(t.all)
		}
	}
	return match
}

// finish dispatches the reply's calls, unless that has been done.
func (t *turn) finish(ctx context.Context) { t.once.Do(func() { t.dispatch(ctx) }) }

// dispatch includes the calls that the runner refuses itself, so that middleware and the rules of a batch see them.
func (t *turn) dispatch(ctx context.Context) {
	slots := slices.DeleteFunc(slices.Clone(t.slots), func(s *slot) bool { return s.foreign })
	if len(slots) == 0 {
		return
	}
	calls := make([]tool.Call, len(slots))
	for i, s := range slots {
		calls[i] = s.call
		calls[i].Refusal = cmp.Or(t.refusal(s), s.call.Refusal)
	}
	box := t.run.box
	results := box.Dispatcher.DispatchAll(box.Dispatcher.WithOffered(ctx, t.run.serves), calls)

	sent, err := box.rules().Results(ctx, dialect.Reply{}, results)
	for i, s := range slots {
		switch {
		case results[i].Err != nil: // The runner tells the model, and goes on.
			s.err = errors.New(results[i].Text())
		case err != nil:
			s.err = err
		default:
			s.content, s.err = betaContent(content(sent[i]))
		}
	}
}

// betaContent converts blocks to the beta API's types for the same JSON.
func betaContent(blocks []resultBlock) (beta []anthropic.BetaToolResultBlockParamContentUnion, err error) {
	data, err := json.Marshal(blocks)
	if err == nil {
		err = json.Unmarshal(data, &beta)
	}
	return beta, err
}

// refusal returns why the runner keeps a call from running, or nil. An alias and call_tool lead to a tool that it may have lost.
func (t *turn) refusal(s *slot) *tool.Error {
	if def, known := t.run.box.Dispatcher.Lookup(s.call); known && !t.run.serves(def.Name) {
		return &tool.Error{Kind: tool.KindUnknownTool, Message: s.call.Name + " did not run: the tool is no longer available."}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if s.asked == 0 {
		return &tool.Error{Kind: tool.KindCanceled, Message: s.call.Name + " did not run: the tool runner did not pass the call on."}
	}
	return nil
}
