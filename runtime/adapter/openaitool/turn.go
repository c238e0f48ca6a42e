package openaitool

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"
)

// current returns v as it now stands. Its raw JSON has what the SDK's types lack, but not what
// the application has set or gathered from a stream; so each member of fields(v) that has changed wins.
func current[T interface{ RawJSON() string }](v T, fields func(T) any) json.RawMessage {
	// No step fails on what the SDK has read.
	now, _ := json.Marshal(fields(v))
	raw := []byte(v.RawJSON())
	var read T
	if json.Unmarshal(raw, &read) != nil {
		return now
	}
	before, _ := json.Marshal(fields(read))
	if bytes.Equal(before, now) {
		return raw
	}
	merged, old, changed := membersOf(raw), membersOf(before), membersOf(now)
	for key := range old {
		if changed[key] == nil {
			delete(merged, key)
		}
	}
	for key, value := range changed {
		if !bytes.Equal(old[key], value) {
			merged[key] = value
		}
	}
	data, _ := json.Marshal(merged)
	return data
}

func eachCurrent[T interface{ RawJSON() string }](list []T, fields func(T) any) []json.RawMessage {
	items := make([]json.RawMessage, len(list))
	for i, v := range list {
		items[i] = current(v, fields)
	}
	return items
}

func membersOf(object []byte) map[string]json.RawMessage {
	var members map[string]json.RawMessage
	if json.Unmarshal(object, &members) != nil || members == nil {
		return map[string]json.RawMessage{}
	}
	return members
}

func chatMessageFields(m openai.ChatCompletionMessage) any {
	fields := m.ToAssistantMessageParam()
	for i, call := range eachCurrent(m.ToolCalls, chatCallFields) {
		fields.ToolCalls[i] = param.Override[openai.ChatCompletionMessageToolCallUnionParam](call)
	}
	return fields
}

func chatCallFields(c openai.ChatCompletionMessageToolCallUnion) any {
	if c.Type == "custom" {
		return map[string]any{"type": c.Type, "id": c.ID, "custom": c.Custom}
	}
	return map[string]any{"type": cmp.Or(c.Type, "function"), "id": c.ID, "function": c.Function}
}

// itemFields covers messages, reasoning and calls, which are the items that a stream has deltas for.
func itemFields(item responses.ResponseOutputItemUnion) any {
	fields := struct {
		call
		ID        string                                   `json:"id,omitempty"`
		Role      string                                   `json:"role,omitempty"`
		Phase     responses.ResponseOutputMessagePhase     `json:"phase,omitempty"`
		Input     string                                   `json:"input,omitempty"`
		Content   []json.RawMessage                        `json:"content,omitempty"`
		Summary   []responses.ResponseReasoningItemSummary `json:"summary,omitzero"`
		Encrypted string                                   `json:"encrypted_content,omitempty"`
	}{callOf(item), item.ID, item.Role, item.Phase, item.Input, eachCurrent(item.Content, partFields), item.Summary, item.EncryptedContent}
	switch {
	case item.Type == "message":
		fields.Role = cmp.Or(item.Role, "assistant")
	case item.Type == "reasoning" && item.Summary == nil:
		fields.Summary = []responses.ResponseReasoningItemSummary{} // The API requires the list.
	}
	return fields
}

func partFields(part responses.ResponseOutputMessageContentUnion) any {
	if part.Type == "refusal" {
		return map[string]string{"type": part.Type, "refusal": part.Refusal}
	}
	return map[string]string{"type": part.Type, "text": part.Text}
}
