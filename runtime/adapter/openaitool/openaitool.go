// Package openaitool connects a [tool.Dispatcher] to OpenAI's Go SDK, and so to
// any server that speaks one of its two APIs.
//
// For Chat Completions, [ChatTools] gives the definitions for a request, and
// [ChatDispatch] answers the calls in a reply. For Responses, [ResponsesTools] and
// [ResponsesDispatch] do. The shapes and schema rules are those of package [provider].
package openaitool

import (
	"encoding/json"
	"strings"

	"github.com/openai/openai-go/v3/packages/param"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// function is a definition as both APIs have it.
type function struct {
	Name        string                     `json:"name"`
	Description param.Opt[string]          `json:"description"`
	Parameters  map[string]json.RawMessage `json:"parameters"`
	Strict      param.Opt[bool]            `json:"strict"`
}

// parameters splits only the top level of the schema. The SDK writes a map
// sorted, and a strict model writes properties in the order it is shown them.
func (f function) parameters() map[string]any {
	schema := make(map[string]any, len(f.Parameters))
	for keyword, value := range f.Parameters {
		schema[keyword] = value
	}
	return schema
}

// definitions reads each of defs as a Wire, and makes the SDK's type of it.
func definitions[Wire, Param any](format provider.Format, defs []tool.Definition, convert func(Wire) Param) ([]Param, error) {
	shaped, err := provider.Definitions(format, defs)
	if err != nil {
		return nil, err
	}
	var params []Param
	for _, data := range shaped {
		var def Wire
		if err := json.Unmarshal(data, &def); err != nil {
			return nil, err
		}
		params = append(params, convert(def))
	}
	return params, nil
}

// arguments keeps a call that was stopped before its first byte from running as one with no arguments.
func arguments(text string, cutOff bool) []byte {
	if cutOff && strings.TrimSpace(text) == "" {
		return []byte("{")
	}
	return []byte(text)
}
