// Package replies holds the rules for the calls in a model's reply that package
// provider and the adapters share: which may run, and which have lost digits.
package replies

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/runtime/tool"
)

// The APIs' stop reasons, in lower case. No two APIs give one word different
// meanings, and compatible servers and frameworks mix them, so there is one list.
var (
	normal = []string{"tool_use", "end_turn", "tool_calls", "function_call", "stop", "eos", "eos_token", "completed"}

	// A stream that broke off has no reason. A stop sequence can match inside a call's arguments.
	cutOff = []string{
		"", "finish_reason_unspecified", "max_tokens", "length", "model_context_window_exceeded", "stop_sequence",
		"incomplete", "in_progress",
	}
)

// Guard marks calls so that none runs unless their reply ended normally, and returns them.
// A reason that it does not know, like a content filter's, is not a normal end.
//
// Even a call that is whole does not run, since it may rely on one that was lost.
func Guard(stopReason string, calls []tool.Call) []tool.Call {
	reason := strings.ToLower(stopReason)
	for i := range calls {
		switch call := &calls[i]; {
		case slices.Contains(normal, reason):
		case slices.Contains(cutOff, reason):
			call.Incomplete = true
		default:
			call.Refusal = &tool.Error{
				Kind:    tool.KindCanceled,
				Message: "The call did not run, because its reply ended with the reason " + strconv.Quote(stopReason) + ".",
			}
		}
	}
	return calls
}
