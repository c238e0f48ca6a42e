// Package replies forwards to package dialect.
//
// Deprecated: for released adapters only.
package replies

import (
	"encoding/json"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Guard marks calls so that none runs unless their reply ended normally.
func Guard(stopReason string, calls []tool.Call) []tool.Call {
	return dialect.Map(calls, func(call tool.Call) tool.Call { return dialect.Chat.Guard(stopReason, call) })
}

// FromMap returns a call whose arguments an SDK has decoded, with every number as a float64.
func FromMap(id, name string, arguments map[string]any) tool.Call {
	return dialect.Gemini.Guard("stop", dialect.WithArguments(tool.Call{ID: id, Name: name}, func() ([]byte, error) { return json.Marshal(arguments) }))
}

// Invalid returns a refusal in the words of the dispatcher's own.
func Invalid(name, path, problem string) *tool.Error {
	return tool.Call{Name: name}.Refuse(tool.Invalid(path, problem)).Refusal
}
