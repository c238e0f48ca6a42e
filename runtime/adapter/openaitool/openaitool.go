// Package openaitool connects a [tool.Dispatcher] to OpenAI's Go SDK, and so to
// any server that speaks one of its two APIs.
//
// For Chat Completions, [ChatTools] gives the definitions for a request, and
// [ChatDispatch] answers the calls in a reply. For Responses, [ResponsesTools] and
// [ResponsesDispatch] do, and [ResponsesToolbox] adds deferred loading and namespaces.
// The shapes and schema rules are those of package [provider].
package openaitool

import (
	"encoding/json"
	"fmt"
	"slices"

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

// definitions reads each of defs as a Shape, and makes the SDK's type of it.
func definitions[Shape, Param any](format provider.Format, defs []tool.Definition, convert func(Shape) Param) ([]Param, error) {
	shaped, err := provider.Definitions(format, defs)
	if err != nil {
		return nil, err
	}
	var params []Param
	for _, data := range shaped {
		var def Shape
		if err := json.Unmarshal(data, &def); err != nil {
			return nil, err
		}
		params = append(params, convert(def))
	}
	return params, nil
}

// answerFormat is a response format's schema as both APIs have it.
type answerFormat struct {
	Name        string                     `json:"name"`
	Description param.Opt[string]          `json:"description"`
	Schema      map[string]json.RawMessage `json:"schema"`
	Strict      param.Opt[bool]            `json:"strict"`
}

// readResponseFormat reads the response format for def into target, if format is one of those that the API has.
func readResponseFormat(target any, def tool.Definition, format provider.Format, formats ...provider.Format) error {
	if !slices.Contains(formats, format) {
		return fmt.Errorf("the format %q is not for this API, whose formats are %s", format, formats)
	}
	data, err := provider.ResponseFormat(format, def)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, target)
}
