// Package geminitool connects a [tool.Dispatcher] to Google's Gen AI SDK for Go.
//
// [Tools] gives the definitions for a request, and [Dispatch] runs the calls in a reply.
// [Turn] gives the reply as the next request must have it, [Accumulate] gathers a stream,
// and [TrimMedia] keeps a long conversation within the API's limits.
// The shapes and schema rules are those of package provider.
package geminitool

import (
	"cmp"
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Tools returns defs for [genai.GenerateContentConfig.Tools]: one tool that
// declares them all, or nothing for no definitions.
func Tools(defs []tool.Definition) ([]*genai.Tool, error) {
	declared, err := dialect.Gemini.Declare(defs)
	if len(declared) == 0 {
		return nil, err
	}
	functions := make([]*genai.FunctionDeclaration, len(declared))
	for i, t := range declared {
		functions[i] = &genai.FunctionDeclaration{Name: t.Name, Description: t.Description}
		if err := json.Unmarshal(t.Schema.Append(nil), &functions[i].ParametersJsonSchema); err != nil {
			return nil, err
		}
	}
	return []*genai.Tool{{FunctionDeclarations: functions}}, nil
}

// ResponseFormat returns a configuration that makes the model reply in the schema of def, as provider.ResponseFormat
// describes. It has only ResponseMIMEType and ResponseJsonSchema set: add the rest to it.
func ResponseFormat(def tool.Definition) (*genai.GenerateContentConfig, error) {
	t, err := dialect.Gemini.ResponseFormat(def)
	if err != nil {
		return nil, err
	}
	config := &genai.GenerateContentConfig{ResponseMIMEType: "application/json"}
	return config, json.Unmarshal(t.Schema.Append(nil), &config.ResponseJsonSchema)
}

// Turn returns reply as the next request must have it, ahead of the results: its content with its
// thought signatures, less empty parts and the marks of a call that is only partly streamed.
// Each call has a valid name, and shares no ID. It is empty for an empty reply.
func Turn(reply *genai.Candidate) []*genai.Content {
	turn := &genai.Content{Role: genai.RoleModel}
	for i, b := range dialect.Gemini.Turn(read(reply)) {
		part := reply.Content.Parts[i]
		if b.Type == "functionCall" {
			part = new(*part)
			part.FunctionCall = &genai.FunctionCall{ID: b.ID, Name: b.Name, Args: part.FunctionCall.Args}
		}
		turn.Parts = append(turn.Parts, part)
	}
	if turn.Parts == nil {
		return nil
	}
	return []*genai.Content{turn}
}

func read(reply *genai.Candidate) dialect.Reply {
	parts := cmp.Or(reply.Content, new(genai.Content)).Parts
	return dialect.Reply{StopReason: string(reply.FinishReason), Blocks: dialect.Map(parts, func(part *genai.Part) dialect.Block {
		switch {
		case part == nil:
			return dialect.Block{Type: "text"}
		case isText(part):
			return dialect.Block{Type: "text", Text: part.Text, Signature: string(part.ThoughtSignature)}
		case part.FunctionCall == nil:
			return dialect.Block{}
		}
		asked := part.FunctionCall
		call := tool.Call{ID: asked.ID, Name: asked.Name, Incomplete: len(asked.PartialArgs) > 0 || asked.WillContinue != nil && *asked.WillContinue}
		return dialect.Block{Type: "functionCall", Call: dialect.WithArguments(call, func() ([]byte, error) { return json.Marshal(asked.Args) })}
	})}
}

// isText reports whether part holds nothing other than text, which may be empty, and its signature.
func isText(part *genai.Part) bool {
	rest := *part
	rest.Text, rest.Thought, rest.ThoughtSignature = "", false, nil
	return reflect.ValueOf(rest).IsZero()
}

// Dispatch runs the calls in reply with [tool.Dispatcher.DispatchAll]. It returns
// what to append to the conversation after [Turn], and the results that this was
// made from, in the order of the calls. Both are empty if the model called no function.
//
// No call runs unless the finish reason is STOP. Gather a streamed reply with [Accumulate].
//
// The SDK reads every number as a float64. A call with a number that may be a
// rounded integer does not run: its result asks the model to send the
// digits as a string, which the dispatcher reads exactly unless [tool.Exact] is set.
func Dispatch(ctx context.Context, d *tool.Dispatcher, reply *genai.Candidate) ([]*genai.Content, []tool.Result) {
	results := d.DispatchAll(ctx, dialect.Gemini.Calls(read(reply)))
	return Contents(results), results
}

// Contents returns the one user content that holds the results of a reply's calls, or nothing for
// no results. Use it after replacing a result of [Dispatch] with that of
// [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
func Contents(results []tool.Result) []*genai.Content {
	if len(results) == 0 {
		return nil
	}
	return []*genai.Content{genai.NewContentFromParts(dialect.Map(dialect.Gemini.Results(results), functionResponse), genai.RoleUser)}
}

func functionResponse(r dialect.Result) *genai.Part {
	response := &genai.FunctionResponse{ID: r.ID, Name: r.Name, Parts: dialect.Map(r.Parts[1:], func(part tool.Part) *genai.FunctionResponsePart {
		return genai.NewFunctionResponsePartFromBytes(part.Data, part.MIMEType)
	})}
	_ = json.Unmarshal([]byte(r.Parts[0].Text), &response.Response) // It is an object that a map holds exactly.
	return &genai.Part{FunctionResponse: response}
}

// TrimMedia keeps a conversation within the API's limit on the size of a request, as provider.TrimMedia describes. It changes history in place.
func TrimMedia(history []*genai.Content) {
	var attachments []dialect.Attachment
	for _, content := range history {
		for _, part := range cmp.Or(content, new(genai.Content)).Parts {
			switch {
			case part == nil:
			case part.InlineData != nil:
				attachments = append(attachments, dialect.Attachment{Part: dialect.Media(part.InlineData.MIMEType, part.InlineData.Data)})
			case part.FunctionResponse != nil && part.FunctionResponse.Response != nil:
				attachments = append(attachments, attachmentsOf(part.FunctionResponse)...)
			}
		}
	}
	dialect.Gemini.TrimMedia(attachments)
}

func attachmentsOf(response *genai.FunctionResponse) (attachments []dialect.Attachment) {
	for _, part := range response.Parts {
		if part == nil || part.InlineData == nil {
			continue
		}
		attachments = append(attachments, dialect.Attachment{Part: dialect.Media(part.InlineData.MIMEType, part.InlineData.Data), Replace: func(text string) {
			response.Parts = slices.DeleteFunc(response.Parts, func(other *genai.FunctionResponsePart) bool { return other == part })
			later, _ := response.Response[dialect.GeminiRemoved].(string)
			response.Response[dialect.GeminiRemoved] = strings.TrimSpace(text + "\n" + later)
		}})
	}
	return attachments
}
