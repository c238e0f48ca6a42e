package fantasytool_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"testing"

	"charm.land/fantasy"

	"github.com/toolgen/toolgen/runtime/adapter/fantasytool"
	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
)

// Generate runs one call after another, so the column is that of Stream.
func TestConformance(t *testing.T) {
	conformance.RunAll(t, conformance.Adapter{Column: "fantasy", Format: provider.Anthropic, CannotPause: true,
		Converse: func(ctx context.Context, _ *testing.T, c *conformance.Conversation) error {
			agent := fantasytool.NewAgent(claude(c.URL), provider.Anthropic, fantasy.WithTools(fantasytool.Tools(ctx, c.Dispatcher)...))
			_, err := agent.Stream(ctx, fantasy.AgentStreamCall{Prompt: "Hello"})
			return err
		},
	})
}

// claude is a model for the Messages API. fantasy's own would bring in three SDKs.
func claude(url string) model {
	return model{reply: func(ctx context.Context, call fantasy.Call) (*fantasy.Response, error) {
		var tools, results []object
		for _, declared := range call.Tools {
			function := declared.(fantasy.FunctionTool)
			tools = append(tools, object{"name": function.Name, "description": function.Description, "input_schema": function.InputSchema})
		}
		for _, part := range call.Prompt[len(call.Prompt)-1].Content {
			if result, ok := part.(fantasy.ToolResultPart); ok {
				results = append(results, resultBlock(result))
			}
		}
		// fantasy lists them as they finish, and the API goes by their IDs.
		slices.SortFunc(results, func(a, b object) int { return cmp.Compare(a["tool_use_id"].(string), b["tool_use_id"].(string)) })
		return post(ctx, url, object{"tools": tools, "messages": []object{{"role": "user", "content": results}}})
	}}
}

func resultBlock(result fantasy.ToolResultPart) object {
	block := object{"type": "tool_result", "tool_use_id": result.ToolCallID}
	switch output := result.Output.(type) {
	case fantasy.ToolResultOutputContentText:
		block["content"] = output.Text
	case fantasy.ToolResultOutputContentError:
		block["content"], block["is_error"] = output.Error.Error(), true
	case fantasy.ToolResultOutputContentMedia:
		block["content"] = []object{{"type": "image", "source": object{"data": output.Data}}, {"type": "text", "text": output.Text}}
	}
	return block
}

func post(ctx context.Context, url string, params object) (*fantasy.Response, error) {
	body, err := json.Marshal(params)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var reply struct {
		StopReason string `json:"stop_reason"`
		Content    []struct {
			ID, Name string
			Input    json.RawMessage
		}
	}
	err = json.NewDecoder(response.Body).Decode(&reply)
	out := &fantasy.Response{FinishReason: map[string]fantasy.FinishReason{
		"tool_use": fantasy.FinishReasonToolCalls, "max_tokens": fantasy.FinishReasonLength, "end_turn": fantasy.FinishReasonStop,
	}[reply.StopReason]}
	for _, block := range reply.Content {
		if block.ID != "" {
			out.Content = append(out.Content, fantasy.ToolCallContent{ToolCallID: block.ID, ToolName: block.Name, Input: string(block.Input)})
		}
	}
	return out, err
}
