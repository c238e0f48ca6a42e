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

// Dispatch runs the calls in reply with [tool.Dispatcher.DispatchAll]. It returns
// what to append to the conversation after reply.Content, which must go back
// unchanged, and the results that this was made from, in the order of the calls.
// Both are empty if the model called no function.
//
// The SDK reads every number as a float64. A call with a number that may be a
// rounded 64-bit integer does not reach the dispatcher: its result asks the
// model to send the digits as a string, which the dispatcher reads exactly
// unless [tool.Exact] is set.
func Dispatch(ctx context.Context, d *tool.Dispatcher, reply *genai.Candidate) ([]*genai.Content, []tool.Result) {
	if reply.Content == nil {
		return nil, nil
	}
	var (
		asked   []*genai.FunctionCall
		calls   []tool.Call
		refused = map[int]*tool.Error{}
	)
	for _, part := range reply.Content.Parts {
		if call := part.FunctionCall; call != nil {
			if arguments, err := encodeArguments(call); err != nil {
				refused[len(asked)] = err
			} else {
				calls = append(calls, tool.Call{ID: call.ID, Name: call.Name, Arguments: arguments})
			}
			asked = append(asked, call)
		}
	}
	results := d.DispatchAll(ctx, calls)
	var answers []tool.Result
	for i, call := range asked {
		if err := refused[i]; err != nil {
			results = slices.Insert(results, i, tool.Result{ID: call.ID, Name: call.Name, Err: err})
		}
		answers = append(answers, results[i])
		answers[i].Name = call.Name // Gemini pairs by name, and the model may have used an alias.
	}
	return Contents(answers), results
}

// Contents returns the one user turn that answers a reply's calls, or nothing for
// no results. Use it after replacing a result of [Dispatch] with that of
// [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
//
// Gemini pairs a result with its call by name too. If the model called a tool
// by an alias, set the result's Name to that alias.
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
