package provider

import (
	"encoding/json"
	"fmt"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Definitions returns each of defs as an element of a request's "tools", or for
// [Gemini], of "functionDeclarations". The same definitions give the same bytes.
//
// It fails if [Check] finds anything but warnings, with an error that lists it all.
func Definitions(f Format, defs []tool.Definition) ([]json.RawMessage, error) {
	api, err := lookUp(f)
	if err != nil {
		return nil, err
	}
	tools, err := api.rules.Declare(defs)
	if err != nil {
		return nil, err
	}
	return encode(dialect.Map(tools, api.declare)), nil
}

// ResponseFormat returns the setting that makes a model reply in the input
// schema of def, which is usually the Definition of a [tool.Schema]. It is:
//
//   - for Anthropic, "output_config"."format";
//   - for Chat Completions and local servers, "response_format";
//   - for Responses, "text"."format";
//   - for Gemini, members to add to "generationConfig";
//   - for Bedrock, "outputConfig"."textFormat".
//
// The schema is rewritten as a tool's is, so check the reply with the schema's Decode.
// Anthropic and Bedrock have only a strict mode for this. It fails on what the format cannot express.
func ResponseFormat(f Format, def tool.Definition) (json.RawMessage, error) {
	api, err := lookUp(f)
	if err != nil {
		return nil, err
	}
	if api.responseFormat == nil {
		return nil, fmt.Errorf("the format %s has no setting for a model's reply", f)
	}
	t, err := api.rules.ResponseFormat(def)
	if err != nil {
		return nil, err
	}
	return raw(api.responseFormat(t)), nil
}

// Finding is something about a set of tools that a format cannot express, or that its provider may refuse.
type Finding struct {
	Tool string // empty for a limit on the whole set

	// Path holds the names of the properties from the root of the input to the
	// one at fault. Arrays, maps, unions and references add nothing to it. It is
	// empty for the tool itself.
	Path []string

	Message string // what is wrong
	Hint    string // what to do about it

	// Warning is set if the limit is unconfirmed, or the tool works in spite of it. It does not stop [Definitions].
	Warning bool
}

// String returns the place, the message and the hint, on one line.
func (f Finding) String() string { return dialect.Finding(f).String() }

// Check returns what stands in the way of sending defs in one request: the
// findings of each tool in order, then those of the whole set. An unknown format is a finding too.
func Check(f Format, defs []tool.Definition) []Finding {
	api, err := lookUp(f)
	if err != nil {
		return []Finding{{Message: err.Error()}}
	}
	_, findings := api.rules.Check(defs)
	return dialect.Map(findings, func(f dialect.Finding) Finding { return Finding(f) })
}

// AtLeastOne returns defs, or if there are none, a tool that tells the model so. Bedrock refuses a request with no tools once
// the conversation has a call in it, as when the caller has lost a scope. A call of that tool gets the unknown-tool error.
func AtLeastOne(defs []tool.Definition) []tool.Definition {
	if len(defs) > 0 {
		return defs
	}
	return []tool.Definition{{
		Name: "no_tools", Description: "No tools are available now. Do not call this one.",
		InputSchema: `{"type":"object","properties":{},"additionalProperties":false}`,
	}}
}
