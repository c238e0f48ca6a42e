// Package geminitool connects a [tool.Dispatcher] to Google's Gen AI SDK for Go.
//
// [Tools] gives the definitions for a request, and [Dispatch] answers the calls
// in a reply. The shapes and schema rules are those of package [provider].
package geminitool

import (
	"context"
	"encoding/json"
	"slices"

	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/internal/replies"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Tools returns defs for [genai.GenerateContentConfig.Tools]: one tool that
// declares them all, or nothing for no definitions.
func Tools(defs []tool.Definition) ([]*genai.Tool, error) {
	shaped, err := provider.Definitions(provider.Gemini, defs)
	if err != nil || len(shaped) == 0 {
		return nil, err
	}
	declarations := make([]*genai.FunctionDeclaration, len(shaped))
	for i, data := range shaped {
		if err := json.Unmarshal(data, &declarations[i]); err != nil {
			return nil, err
		}
	}
	return []*genai.Tool{{FunctionDeclarations: declarations}}, nil
}

// ResponseFormat returns a configuration that makes the model answer in the schema of def, as [provider.ResponseFormat]
// describes. It has only ResponseMIMEType and ResponseJsonSchema set: add the rest to it.
func ResponseFormat(def tool.Definition) (*genai.GenerateContentConfig, error) {
	data, err := provider.ResponseFormat(provider.Gemini, def)
	if err != nil {
		return nil, err
	}
	config := new(genai.GenerateContentConfig)
	return config, json.Unmarshal(data, config)
}

// Turn returns reply as the next request must have it, ahead of the answers: its content with its
// thought signatures, less the marks of a call that is only partly streamed. It is empty for an empty reply.
func Turn(reply *genai.Candidate) []*genai.Content {
	if reply.Content == nil || len(reply.Content.Parts) == 0 {
		return nil
	}
	turn := &genai.Content{Role: genai.RoleModel, Parts: slices.Clone(reply.Content.Parts)}
	for i, part := range turn.Parts {
		if call := part.FunctionCall; call != nil && isPartial(call) {
			turn.Parts[i] = new(*part)
			turn.Parts[i].FunctionCall = &genai.FunctionCall{ID: call.ID, Name: call.Name, Args: call.Args}
		}
	}
	return []*genai.Content{turn}
}

func isPartial(call *genai.FunctionCall) bool {
	return len(call.PartialArgs) > 0 || call.WillContinue != nil && *call.WillContinue
}

// Dispatch runs the calls in reply with [tool.Dispatcher.DispatchAll]. It returns
// what to append to the conversation after [Turn], and the results that this was
// made from, in the order of the calls. Both are empty if the model called no function.
//
// No call runs unless the finish reason is STOP. When streaming, gather the parts
// of all the chunks in one candidate, with the finish reason of the last.
//
// The SDK reads every number as a float64. A call with a number that may be a
// rounded integer does not run: its result asks the model to send the
// digits as a string, which the dispatcher reads exactly unless [tool.Exact] is set.
func Dispatch(ctx context.Context, d *tool.Dispatcher, reply *genai.Candidate) ([]*genai.Content, []tool.Result) {
	if reply.Content == nil {
		return nil, nil
	}
	var calls []tool.Call
	for _, part := range reply.Content.Parts {
		if asked := part.FunctionCall; asked != nil {
			call := replies.FromMap(asked.ID, asked.Name, asked.Args)
			call.Incomplete = isPartial(asked)
			calls = append(calls, call)
		}
	}
	results := d.DispatchAll(ctx, replies.Guard(string(reply.FinishReason), calls))
	return Contents(results), results
}

// Contents returns the one user turn that answers a reply's calls, or nothing for
// no results. Use it after replacing a result of [Dispatch] with that of
// [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
func Contents(results []tool.Result) []*genai.Content {
	shaped, _ := provider.Results(provider.Gemini, results) // Only a wrong format fails.
	var contents []*genai.Content
	for _, data := range shaped {
		content := new(genai.Content)
		if err := json.Unmarshal(data, content); err != nil {
			panic("geminitool: the SDK cannot read a function response: " + err.Error())
		}
		contents = append(contents, content)
	}
	return contents
}
