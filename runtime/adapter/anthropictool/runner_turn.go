package anthropictool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/internal/replies"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The runner tells a tool only its name and its input, rounded, on a goroutine for each
// call. A turn matches each such request to its call in the reply, gathers the requests,
// and dispatches their calls as one batch, in the reply's order.

// gatherTime is how long a request waits for the rest. Only the call of a tool that the
// application has removed from the runner never comes, and so never runs.
const gatherTime = 2 * time.Second

// turns follows a runner from reply to reply.
type turns struct {
	box       Toolbox
	names     map[string]bool
	lastReply func() *anthropic.BetaMessage

	mu    sync.Mutex
	reply *anthropic.BetaMessage
	turn  *turn
}

func (t *turns) current() *turn {
	t.mu.Lock()
	defer t.mu.Unlock()
	if reply := t.lastReply(); reply != t.reply || t.turn == nil {
		t.reply, t.turn = reply, newTurn(t.box, reply, t.names)
	}
	return t.turn
}

type turn struct {
	box   Toolbox
	slots []*slot
	all   chan struct{} // closed once every slot is asked for

	mu      sync.Mutex // guards asked
	running sync.Mutex // guards the answers, and keeps batches apart
}

// slot is one call of the reply.
type slot struct {
	call    tool.Call
	seenAs  string // the input that the runner passes on
	foreign bool   // it is for a toolset with a tool of the same name
	asked   int

	answered bool
	content  []anthropic.BetaToolResultBlockParamContentUnion
	err      error
}

func newTurn(box Toolbox, reply *anthropic.BetaMessage, names map[string]bool) *turn {
	t := &turn{box: box, all: make(chan struct{})}
	if reply == nil {
		return t
	}
	ours := betaCalls(reply)
	for _, b := range reply.Content {
		switch {
		case b.Type == "fallback": // The runner skips the calls of the model that refused.
			t.slots = nil
		case b.Type == "tool_use" && names[b.Name]:
			rounded, _ := json.Marshal(b.AsToolUse().Input) // The SDK has decoded it.
			s := &slot{call: tool.Call{Name: b.Name}, seenAs: string(rounded), foreign: b.ToolsetName != ""}
			if !s.foreign {
				i := slices.IndexFunc(ours, func(call tool.Call) bool { return call.ID == b.ID && call.Name == b.Name })
				if i < 0 {
					continue
				}
				s.call, ours = ours[i], ours[i+1:]
			}
			t.slots = append(t.slots, s)
		}
	}
	t.refuseLookalikes()
	return t
}

// refuseLookalikes refuses calls that differ, yet look the same through the runner: each could get the other's answer.
func (t *turn) refuseLookalikes() {
	for _, s := range t.slots {
		if slices.ContainsFunc(t.slots, func(other *slot) bool {
			return other != s && other.looksLike(s.call.Name, s.seenAs) &&
				(other.foreign != s.foreign || !reflect.DeepEqual(exactly(other.call.Arguments), exactly(s.call.Arguments)))
		}) {
			s.call.Refusal = replies.Invalid(s.call.Name, "", "this call cannot be told from another in the same turn; send them one at a time")
		}
	}
}

func (s *slot) looksLike(name, input string) bool { return s.call.Name == name && s.seenAs == input }

// exactly decodes JSON with the digits of its numbers, or returns nil.
func exactly(data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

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
	t.running.Lock()
	defer t.running.Unlock()
	if !s.answered {
		t.dispatch(ctx)
	}
	return s.content, s.err
}

// ask returns the matching slot that has been asked for least. When the runner
// tries a turn again, it so gets the same answers, and no tool runs twice.
func (t *turn) ask(name, input string) *slot {
	t.mu.Lock()
	defer t.mu.Unlock()
	var match *slot
	for _, s := range t.slots {
		if s.looksLike(name, input) && (match == nil || s.asked < match.asked) {
			match = s
		}
	}
	if match != nil {
		match.asked++
		if match.asked == 1 && !slices.ContainsFunc(t.slots, func(s *slot) bool { return s.asked == 0 }) {
			close(t.all)
		}
	}
	return match
}

// dispatch answers the slots that wait.
func (t *turn) dispatch(ctx context.Context) {
	t.mu.Lock()
	waiting := slices.DeleteFunc(slices.Clone(t.slots), func(s *slot) bool { return s.asked == 0 || s.foreign || s.answered })
	t.mu.Unlock()
	calls := make([]tool.Call, len(waiting))
	for i, s := range waiting {
		calls[i] = s.call
	}
	results := t.box.Dispatcher.DispatchAll(ctx, calls)

	var message struct {
		Content []struct {
			Content []anthropic.BetaToolResultBlockParamContentUnion
		}
	}
	shaped, err := t.box.provider().Results(ctx, nil, results)
	if err == nil {
		err = json.Unmarshal(shaped[0], &message)
	}
	for i, s := range waiting {
		s.answered = true
		switch {
		case results[i].Err != nil: // The runner tells the model, and goes on.
			s.err = errors.New(results[i].Text())
		case err != nil:
			s.err = err
		default:
			s.content = message.Content[i].Content
		}
	}
}
