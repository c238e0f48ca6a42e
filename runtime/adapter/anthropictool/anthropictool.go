// Package anthropictool connects a [tool.Dispatcher] to the Messages API of Anthropic's Go SDK.
//
// [Tools] gives the definitions for a request, and [Dispatch] runs the calls
// in a reply. [Toolbox] adds deferred loading, caching and the SDK's tool runner.
// [Turn] gives the reply as the next request must have it, [Accumulate] gathers a stream,
// and [TrimMedia] keeps a long conversation within the API's limits.
// The shapes and schema rules are those of package provider.
package anthropictool

import (
	"context"
	"encoding/json"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Tools returns defs for [anthropic.MessageNewParams.Tools]. Each has OfTool
// set, where the caller may add fields.
func Tools(defs []tool.Definition) ([]anthropic.ToolUnionParam, error) {
	return tools(dialect.Anthropic.Declare(defs))
}

// StrictTools is [Tools] in strict mode, in which the API holds the model to
// the schema. It fails on what that mode cannot express, such as a map or a
// recursive type, and on more tools than it takes in one request.
func StrictTools(defs []tool.Definition) ([]anthropic.ToolUnionParam, error) {
	return tools(dialect.AnthropicStrict.Declare(defs))
}

func tools(declared []dialect.Declaration, err error) ([]anthropic.ToolUnionParam, error) {
	return dialect.Map(declared, func(t dialect.Declaration) anthropic.ToolUnionParam {
		return anthropic.ToolUnionParam{OfTool: &anthropic.ToolParam{
			Name:           t.Name,
			Description:    unlessZero(t.Description),
			InputSchema:    param.Override[anthropic.ToolInputSchemaParam](json.RawMessage(t.Schema.String())), // It keeps the order of properties.
			InputExamples:  dialect.Map(t.InputExamples, dialect.Members),
			Strict:         unlessZero(t.Strict),
			DeferLoading:   unlessZero(t.Deferred),
			AllowedCallers: t.Callers,
			CacheControl:   anthropic.CacheControlEphemeralParam{TTL: anthropic.CacheControlEphemeralTTL(t.CacheTTL)},
		}}
	}), err
}

// unlessZero leaves a zero value out of the request.
func unlessZero[T comparable](value T) (opt param.Opt[T]) {
	if value != opt.Value {
		opt = param.NewOpt(value)
	}
	return opt
}

// ResponseFormat returns the Format of [anthropic.MessageNewParams.OutputConfig] that makes
// the model reply in the schema of def, as provider.ResponseFormat describes.
func ResponseFormat(def tool.Definition) (anthropic.JSONOutputFormatParam, error) {
	t, err := dialect.Anthropic.ResponseFormat(def)
	return anthropic.JSONOutputFormatParam{Schema: dialect.Members(t.Schema)}, err
}

// Dispatch runs the calls in reply with [tool.Dispatcher.DispatchAll]. It returns
// what to append to the conversation after [Turn], and the results that this was
// made from, in the order of the calls.
//
// Both are empty if the model called no tool, or if the reply is a refusal.
// provider.Calls says which calls do not run, and which are left to the caller.
// Gather a streamed reply with [Accumulate].
func Dispatch(ctx context.Context, d *tool.Dispatcher, reply *anthropic.Message) ([]anthropic.MessageParam, []tool.Result) {
	results := d.DispatchAll(ctx, dialect.Anthropic.Calls(read(reply)))
	return Messages(results), results
}

// Messages returns the one user message that holds the results of a reply's calls, or nothing
// for no results. Use it after replacing a result of [Dispatch] with that of
// [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
func Messages(results []tool.Result) []anthropic.MessageParam {
	return messages(dialect.Anthropic.Results(results))
}

func messages(results []dialect.Result) []anthropic.MessageParam {
	if len(results) == 0 {
		return nil
	}
	return []anthropic.MessageParam{anthropic.NewUserMessage(dialect.Map(results, func(r dialect.Result) anthropic.ContentBlockParamUnion {
		return anthropic.ContentBlockParamUnion{OfToolResult: &anthropic.ToolResultBlockParam{ToolUseID: r.ID, IsError: unlessZero(r.Failed), Content: content(r)}}
	})...)}
}

type resultBlock = anthropic.ToolResultBlockParamContentUnion

func content(r dialect.Result) []resultBlock {
	if len(r.Found) > 0 {
		return dialect.Map(r.Found, func(t dialect.Declaration) resultBlock {
			return resultBlock{OfToolReference: &anthropic.ToolReferenceBlockParam{ToolName: t.Name}}
		})
	}
	return dialect.Map(r.Parts, func(part tool.Part) resultBlock {
		switch part.Kind {
		case tool.PartImage:
			return resultBlock{OfImage: anthropic.NewImageBlockBase64(part.MIMEType, dialect.Base64(part)).OfImage}
		case tool.PartFile:
			source := anthropic.DocumentBlockParamSourceUnion{OfBase64: &anthropic.Base64PDFSourceParam{Data: dialect.Base64(part)}}
			return resultBlock{OfDocument: &anthropic.DocumentBlockParam{Source: source, Title: unlessZero(part.Name)}}
		}
		return resultBlock{OfText: &anthropic.TextBlockParam{Text: part.Text}}
	})
}
