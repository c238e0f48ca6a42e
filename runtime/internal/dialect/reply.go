package dialect

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Reply is what the rules need to know of a model's reply, copied from its JSON or from an SDK's fields.
type Reply struct {
	StopReason string // in the API's own words; empty if a stream broke off
	Blocks     []Block

	// Verbatim says that the application sends the reply back as it came, and not its [Dialect.Turn].
	Verbatim bool

	toolbox Toolbox // that made the request, if any
}

// IsPaused reports whether the model goes on once it has been sent its turn back.
func (r Reply) IsPaused() bool { return r.StopReason == "pause_turn" || r.StopReason == "compaction" }

// Block is one element of a reply: a content block of Anthropic or Bedrock, a
// part of Gemini, an output item of Responses, or a tool call of Chat Completions.
type Block struct {
	Type            string // the API's own word; where a block has none, the key that it is under
	Text, Signature string

	// For a call of any tool, ours or not. Arguments are as the model sent them, and need not be JSON.
	tool.Call
	Namespace string // of Responses, or Anthropic's toolset
	CallerID  string // the program that Caller stands for
	Status    string // of an item of Responses
	Execution string // who runs it: "execution" of a tool search of Responses, or "type" of Bedrock's "toolUse"

	ResultOf string // for the result of one of Anthropic's server tools, the ID of its call

	index int // in its reply
}

func (b Block) isBlank() bool { return b.Type == "text" && strings.TrimSpace(b.Text) == "" }

// Calls returns the calls of r that need a result from the dispatcher, each through [Dialect.Guard]. Each has the
// name that the model wrote. A call that is left out of the turn needs none: a result without its call would be refused.
func (d *Dialect) Calls(r Reply) (calls []tool.Call) {
	if r.Blocks = d.staying(r); d.calls != nil {
		calls = d.calls(r)
	} else {
		calls = r.callsWhere(d.isCall)
	}
	for i, call := range calls {
		if call.Caller == directCaller {
			call.Caller = ""
		}
		stopReason := r.StopReason
		if stopReason == "" && r.toolbox.AssumeComplete && json.Valid(call.Arguments) && bytes.ContainsRune(call.Arguments, '{') {
			stopReason = "stop"
		}
		calls[i] = d.Guard(stopReason, call)
	}
	return calls
}

// WithArguments returns call with the arguments that encode gives, for an SDK that has decoded them. If that fails, the call is refused.
func WithArguments(call tool.Call, encode func() ([]byte, error)) tool.Call {
	var err error
	if call.Arguments, err = encode(); err != nil {
		return call.Refuse(tool.Invalid("", "they are not JSON"))
	}
	return call
}

// directCaller is the APIs' word for the model itself.
const directCaller = "direct"

func (r Reply) callsWhere(isOurs func(Block) bool) (calls []tool.Call) {
	for _, b := range r.Blocks {
		if isOurs(b) {
			calls = append(calls, b.Call)
		}
	}
	return calls
}

// The APIs' stop reasons, in lower case. No two APIs give one word different
// meanings, and compatible servers and frameworks mix them, so there is one list.
var (
	normalStops = []string{"tool_use", "end_turn", "tool_calls", "function_call", "stop", "eos", "eos_token", "completed"}

	// A stream that broke off has no reason. A stop sequence can match inside a call's arguments.
	cutOffStops = []string{
		"", "finish_reason_unspecified", "max_tokens", "length", "model_context_window_exceeded", "stop_sequence",
		"incomplete", "in_progress",
	}
)

// Guard marks a call so that it does not run if it has lost digits, or unless its reply ended normally.
// A reason that it does not know, like a content filter's, is not a normal end.
//
// Even a call that is whole does not run then, since it may rely on one that was lost.
func (d *Dialect) Guard(stopReason string, call tool.Call) tool.Call {
	if d.roundsNumbers {
		call = refuseRounded(call)
	}
	switch reason := strings.ToLower(stopReason); {
	case slices.Contains(cutOffStops, reason):
		call.Incomplete = true
	case !slices.Contains(normalStops, reason):
		call.Refusal = &tool.Error{
			Kind:    tool.KindCanceled,
			Message: "The call did not run, because its reply ended with the reason " + strconv.Quote(stopReason) + ".",
		}
	}
	return call
}
