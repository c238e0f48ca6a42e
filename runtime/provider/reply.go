package provider

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/replies"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Reply is what an agent loop needs of a model's reply.
type Reply struct {
	// Turn is the reply as the next request must have it, ahead of the [Results]. It
	// keeps reasoning and signatures. Arguments that are not a JSON object become {},
	// since some servers refuse a request that has them. It is empty for an empty reply.
	Turn []json.RawMessage

	Calls []tool.Call // as [Calls] gives them
	Text  string      // what the model said, less its reasoning

	StopReason string // in the API's own words; empty if a stream broke off
	Paused     bool   // the model has not finished: send Turn back, and it goes on
}

// Calls returns the calls in the JSON of a reply, ready for [tool.Dispatcher.DispatchAll].
// Of several choices or candidates, it reads the first.
//
// Unless the reply ended normally, each call is marked so that it gets an error
// and does not run: the reply hit a token limit or a filter, or has no stop reason,
// as when a stream broke off. Calls of server tools, of custom tools and of another
// toolset or namespace are left out, for their owner to answer.
//
// It fails on JSON that is not a reply of that format, and says what an error reply says.
func Calls(f Format, reply []byte) ([]tool.Call, error) {
	parsed, err := ParseReply(f, reply)
	return parsed.Calls, err
}

// ParseReply returns the calls in the JSON of a reply, with its text and the turn to send back. It fails as [Calls] does.
func ParseReply(f Format, reply []byte) (Reply, error) {
	d, err := lookUpTurns(f)
	if err != nil {
		return Reply{}, err
	}
	return d.parseReply(reply, d.read)
}

// A reader takes a reply apart, and may change it. It reports whether it is a reply at all.
type reader func(reply *value) (Reply, bool)

func (d dialect) parseReply(data []byte, read reader) (Reply, error) {
	tree, err := parseReplyJSON(data)
	if err != nil {
		return Reply{}, err
	}
	keepArguments(tree, data)
	reply, ok := read(tree)
	failure := tree.Get("error")
	if message := cmp.Or(failure.GetText("message"), textOf(failure), tree.GetText("message")); message != "" && len(reply.Turn) == 0 {
		return Reply{}, fmt.Errorf("the reply is an error: %s", message)
	}
	if !ok {
		return Reply{}, fmt.Errorf("the JSON is not a reply of the format %s", d.format)
	}
	replies.Guard(reply.StopReason, reply.Calls)
	return reply, nil
}

func parseReplyJSON(data []byte) (*value, error) {
	tree, err := jsontree.Parse(string(data))
	if err != nil {
		return nil, fmt.Errorf("the reply is not JSON: %w", err)
	}
	return tree, nil
}

// callerOf returns the kind of what made a call, or "" for the model itself.
func callerOf(call *value) string {
	if kind := call.Get("caller").GetText("type"); kind != "direct" {
		return kind
	}
	return ""
}

// turnOf returns a message with its parts under key, or nothing for no parts: no API takes an empty message.
func turnOf(role, key string, parts []*value) []json.RawMessage {
	if len(parts) == 0 {
		return nil
	}
	return encode([]*value{object(text("role", role), field(key, jsontree.NewArray(parts...)))})
}
