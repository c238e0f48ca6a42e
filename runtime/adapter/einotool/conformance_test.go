package einotool_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/schema"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/einotool"
	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
)

func TestConformance(t *testing.T) {
	for name, streaming := range map[string]bool{"whole replies": false, "streaming": true} {
		t.Run(name, func(t *testing.T) {
			conformance.RunAll(t, conformance.Adapter{Column: "eino", Format: provider.Anthropic,
				Converse: func(ctx context.Context, t *testing.T, c *conformance.Conversation) error {
					return converse(ctx, t, c, streaming)
				},
			})
		})
	}
}

func converse(ctx context.Context, t *testing.T, c *conformance.Conversation, streaming bool) error {
	store := new(checkpoints)
	// Each run has an agent of its own, so that only the checkpoint's bytes pass from one to the next.
	newRunner := func() *adk.Runner {
		agent, err := newAgent(ctx, claude{c.URL}, c.Dispatcher)
		require.NoError(t, err)
		return adk.NewRunner(ctx, adk.RunnerConfig{Agent: agent, CheckPointStore: store, EnableStreaming: streaming})
	}
	callback := adk.WithCallbacks(einotool.Callback())
	answers, err := collect(newRunner().Query(ctx, "Hello", adk.WithCheckPointID("chat"), callback), c.Ask)
	resume := func(answers map[string]any) (map[string]any, error) {
		events, err := newRunner().ResumeWithParams(ctx, "chat", &adk.ResumeParams{Targets: answers}, callback)
		if err != nil {
			return nil, err
		}
		return collect(events, c.Ask)
	}
	for err == nil && len(answers) > 0 {
		given := answers
		if answers, err = resume(given); err == nil && c.Replay() {
			_, err = resume(given)
		}
	}
	return err
}

type checkpoints struct{ stored sync.Map }

func (c *checkpoints) Set(_ context.Context, id string, data []byte) error {
	c.stored.Store(id, data)
	return nil
}

func (c *checkpoints) Get(_ context.Context, id string) ([]byte, bool, error) {
	value, found := c.stored.Load(id)
	data, _ := value.([]byte)
	return data, found, nil
}

// claude is a chat model for the Messages API. eino's own is in another module, which
// every user would inherit. Like that one, it takes only text and images from a tool.
type claude struct{ url string }

type object = map[string]any

func (m claude) Generate(ctx context.Context, history []*schema.Message, opts ...model.Option) (*schema.Message, error) {
	var tools, results []object
	for _, info := range model.GetCommonOptions(nil, opts...).Tools {
		parameters, err := info.ToJSONSchema()
		if err != nil {
			return nil, err
		}
		tools = append(tools, object{"name": info.Name, "description": info.Desc, "input_schema": parameters})
	}
	for _, message := range history {
		if message.Role != schema.Tool {
			continue
		}
		blocks := []object{{"type": "text", "text": message.Content}}
		if message.Content == "" {
			blocks = nil
		}
		for _, part := range message.UserInputMultiContent {
			switch part.Type {
			case schema.ChatMessagePartTypeText:
				blocks = append(blocks, object{"type": "text", "text": part.Text})
			case schema.ChatMessagePartTypeImageURL:
				blocks = append(blocks, object{"type": "image", "source": object{"data": part.Image.Base64Data}})
			default:
				return nil, fmt.Errorf("a tool's result cannot hold a part of type %s", part.Type)
			}
		}
		results = append(results, object{"type": "tool_result", "tool_use_id": message.ToolCallID, "content": blocks})
	}
	return m.post(ctx, object{"tools": tools, "messages": []object{{"role": "user", "content": results}}})
}

func (m claude) post(ctx context.Context, params object) (*schema.Message, error) {
	body, err := json.Marshal(params)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.url, bytes.NewReader(body))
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
			ID, Name, Text string
			Input          json.RawMessage
		}
	}
	err = json.NewDecoder(response.Body).Decode(&reply)
	message := &schema.Message{Role: schema.Assistant, ResponseMeta: &schema.ResponseMeta{FinishReason: reply.StopReason}}
	for _, block := range reply.Content {
		if message.Content += block.Text; block.ID != "" {
			message.ToolCalls = append(message.ToolCalls, toolCall(block.ID, block.Name, string(block.Input)))
		}
	}
	return message, err
}

// Stream sends the finish reason last, in a chunk of its own.
func (m claude) Stream(ctx context.Context, history []*schema.Message, opts ...model.Option) (*schema.StreamReader[*schema.Message], error) {
	message, err := m.Generate(ctx, history, opts...)
	if err != nil {
		return nil, err
	}
	last := &schema.Message{Role: schema.Assistant, ResponseMeta: message.ResponseMeta}
	message.ResponseMeta = nil
	return schema.StreamReaderFromArray([]*schema.Message{message, last}), nil
}

func toolCall(id, name, arguments string) schema.ToolCall {
	return schema.ToolCall{ID: id, Function: schema.FunctionCall{Name: name, Arguments: arguments}}
}
