package provider

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/internal/reasoning"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Reply is what an agent loop needs of a model's reply.
type Reply struct {
	// Turn is the reply as the next request must have it, ahead of the [Results]. It
	// keeps reasoning and signatures, and mends what a server would refuse: a made-up name,
	// an ID that is missing or shared, and arguments that are not a JSON object. It is empty for
	// an empty reply, and for one that must be left out of the conversation, such as a refusal of Anthropic's.
	Turn []json.RawMessage

	Calls []tool.Call // those in Turn, with its IDs, and otherwise as [Calls] gives them
	Text  string      // what the model said, less its reasoning, of which a leading <think>…</think> is part

	StopReason string // in the API's own words; empty if a stream broke off
	Paused     bool   // the model has not finished: send Turn back, and it goes on
}

// Calls returns the calls in the JSON of a reply, ready for [tool.Dispatcher.DispatchAll].
// Of several choices or candidates, it reads the first.
//
// Unless the reply ended normally, each call is marked so that it gets an error
// and does not run: the reply hit a token limit or a filter, or has no stop reason,
// as when a stream broke off. Calls of server tools, of custom tools and of another
// toolset or namespace are left out, for their owner to run. So is a call that has the ID,
// the name and the arguments of an earlier one.
//
// Calls is for a history that has the reply as it came, so it changes no ID. Prefer [ParseReply],
// whose turn the API takes whatever the model has sent.
//
// It fails on JSON that is not a reply of that format, and says what an error reply says.
func Calls(f Format, reply []byte) ([]tool.Call, error) {
	api, parsed, err := read(f, reply)
	if err != nil {
		return nil, err
	}
	if parsed.isError { // The history will have no call for a result to go with.
		return nil, fmt.Errorf("the reply is an error: %s", errorMessage(parse(string(reply))))
	}
	parsed.Verbatim = true
	return api.rules.Calls(parsed.Reply), nil
}

// ParseReply returns the calls in the JSON of a reply, with its text and the turn to send back. It fails as [Calls] does,
// except on Groq's error "tool_use_failed". It reads the call in that, for the dispatcher to repair or to explain.
func ParseReply(f Format, reply []byte) (Reply, error) {
	api, parsed, err := read(f, reply)
	if err != nil {
		return Reply{}, err
	}
	return parsed.withCalls(api.rules.Calls(parsed.Reply)), nil
}

// parsedReply is a reply before its calls have been picked out.
type parsedReply struct {
	dialect.Reply
	turn    []json.RawMessage
	text    string
	isError bool // it was recovered from an error
}

func (r parsedReply) withCalls(calls []tool.Call) Reply {
	return Reply{Turn: r.turn, Calls: calls, Text: reasoning.Skip(r.text), StopReason: r.StopReason, Paused: r.IsPaused()}
}

func read(f Format, data []byte) (api format, reply parsedReply, err error) {
	if api, err = lookUpModelAPI(f); err != nil {
		return api, reply, err
	}
	// Encoding arguments again would turn broken Unicode, which the dispatcher refuses, into U+FFFD, which it takes.
	tree, err := jsontree.Parse(string(data), "input", "args", "arguments")
	if err != nil {
		return api, reply, fmt.Errorf("the reply is not JSON: %w", err)
	}
	reply, ok := api.read(tree)
	if said := errorMessage(tree); said != "" && len(reply.turn) == 0 {
		return api, reply, fmt.Errorf("the reply is an error: %s", said)
	}
	if !ok {
		err = fmt.Errorf("the JSON is not a reply of the format %s", f)
	}
	return api, reply, err
}

func errorMessage(reply *value) string {
	if n := len(reply.Items); n > 0 { // Gemini's streams are an array, which an error ends.
		reply = reply.Items[n-1]
	}
	failure := reply.Get("error")
	if failure.Is(jsontree.String) && failure.Text != "" {
		return failure.Text
	}
	return cmp.Or(failure.GetText("message"), reply.GetText("message"))
}

// turnOf returns a message that holds under key the blocks that stay, each as update leaves it.
func turnOf(role, key string, blocks []*value, staying iter.Seq2[int, dialect.Block], update func(*value, dialect.Block)) []json.RawMessage {
	var kept []*value
	for i, b := range staying {
		update(blocks[i], b)
		kept = append(kept, blocks[i])
	}
	return message(role, key, kept)
}

// message returns nothing for no blocks: no API takes an empty message.
func message(role, key string, blocks []*value) []json.RawMessage {
	if len(blocks) == 0 {
		return nil
	}
	return []json.RawMessage{raw(object(text("role", role), list(key, blocks)))}
}
