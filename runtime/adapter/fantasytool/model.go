package fantasytool

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"charm.land/fantasy"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// watched is a model that declares the dispatcher's tools in full, and shows them its replies.
type watched struct{ fantasy.LanguageModel }

func watch(model fantasy.LanguageModel) fantasy.LanguageModel {
	if _, already := model.(watched); already || model == nil {
		return model
	}
	return watched{model}
}

func (m watched) Generate(ctx context.Context, request fantasy.Call) (*fantasy.Response, error) {
	r, err := expectReply(ctx, &request)
	if err != nil {
		return nil, err
	}
	response, err := m.LanguageModel.Generate(ctx, request)
	if r == nil || err != nil {
		return response, err
	}
	passed := *response
	passed.Content = slices.Clone(response.Content)
	for i, content := range passed.Content {
		if call, ok := fantasy.AsContentType[fantasy.ToolCallContent](content); ok && !call.ProviderExecuted {
			call.ToolName, call.Input = r.add(ctx, call.ToolCallID, call.ToolName, call.Input)
			passed.Content[i] = call
		}
	}
	r.stopReason = stopReason(request, response.FinishReason, response.Usage)
	runOf(ctx).reply.Store(r)
	return &passed, nil
}

func (m watched) Stream(ctx context.Context, request fantasy.Call) (fantasy.StreamResponse, error) {
	r, err := expectReply(ctx, &request)
	if err != nil {
		return nil, err
	}
	stream, err := m.LanguageModel.Stream(ctx, request)
	if r == nil || err != nil {
		return stream, err
	}
	return func(yield func(fantasy.StreamPart) bool) {
		for part := range stream {
			switch {
			case part.Type == fantasy.StreamPartTypeToolCall && !part.ProviderExecuted:
				part.ToolCallName, part.ToolCallInput = r.add(ctx, part.ID, part.ToolCallName, part.ToolCallInput)
			case part.Type == fantasy.StreamPartTypeFinish:
				r.stopReason = stopReason(request, part.FinishReason, part.Usage)
			}
			if !yield(part) {
				return
			}
		}
		runOf(ctx).reply.Store(r) // fantasy runs no call before the stream ends.
	}, nil
}

// expectReply rewrites the tools of a request. The reply is nil unless the request is a step of a run.
func expectReply(ctx context.Context, request *fantasy.Call) (*reply, error) {
	current := runOf(ctx)
	if current == nil {
		return nil, nil //nolint:nilnil // The application uses the model for something else.
	}
	current.endStep(ctx)
	r := newReply(current)
	request.Tools = slices.Clone(request.Tools)
	for i, declared := range request.Tools {
		function, _ := declared.(fantasy.FunctionTool)
		mark, isOurs := function.ProviderOptions[markerKey].(*marker)
		if other, repeated := r.offered[declared.GetName()]; repeated && (isOurs || other != nil) {
			return nil, fmt.Errorf("fantasytool: the agent has two tools named %q", declared.GetName())
		}
		if r.offered[declared.GetName()] = nil; !isOurs {
			continue
		}
		if err := declare(&function, current.format, mark.tool.def); err != nil {
			return nil, fmt.Errorf("fantasytool: %w", err)
		}
		request.Tools[i] = function
		r.offer(function.Name, mark.tool)
	}
	return r, nil
}

func declare(function *fantasy.FunctionTool, format provider.Format, def tool.Definition) error {
	def.Description = function.Description // A wrapper may have changed it.
	declarations, err := provider.Declarations(format, []tool.Definition{def})
	if err != nil {
		return err
	}
	function.Description, function.InputSchema = declarations[0].Description, schemaFor(format, declarations[0].InputSchema)
	function.ProviderOptions = maps.Clone(function.ProviderOptions)
	delete(function.ProviderOptions, markerKey)
	return nil
}

// stopReason is in the words of [provider.CheckCall]. fantasy's OpenAI and Google providers say "tool-calls"
// of any reply that has a call, so one that has used every token allowed counts as cut off too.
func stopReason(request fantasy.Call, reason fantasy.FinishReason, usage fantasy.Usage) string {
	switch limit := request.MaxOutputTokens; {
	case limit != nil && *limit > 0 && usage.OutputTokens >= *limit:
		return "length"
	case reason == fantasy.FinishReasonToolCalls:
		return "stop"
	}
	return string(reason)
}
