package openaitool

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"reflect"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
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
	return dialect.Map(list, func(v T) json.RawMessage { return current(v, fields) })
}

func currentTree[T interface{ RawJSON() string }](v T, fields func(T) any) *jsontree.Value {
	tree, _ := jsontree.Parse(string(current(v, fields)))
	return cmp.Or(tree, jsontree.NewObject())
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
	fields := map[string]any{
		"type": item.Type, "id": item.ID, "status": item.Status, "role": item.Role, "phase": item.Phase, "input": item.Input,
		"content": eachCurrent(item.Content, partFields), "summary": item.Summary, "encrypted_content": item.EncryptedContent,
		"call_id": item.CallID, "name": item.Name, "namespace": item.Namespace, "execution": item.Execution,
		"arguments": item.Arguments.OfResponseToolSearchCallArguments, // Those of a function are set afterwards.
	}
	maps.DeleteFunc(fields, func(_ string, value any) bool { return value == nil || reflect.ValueOf(value).IsZero() })
	if item.Caller.Type != "" {
		fields["caller"] = struct {
			Type string `json:"type"`
			ID   string `json:"caller_id,omitempty"`
		}{item.Caller.Type, item.Caller.CallerID}
	}
	switch {
	case item.Type == "message":
		fields["role"] = cmp.Or(item.Role, "assistant")
	case item.Type == "reasoning" && item.Summary == nil:
		fields["summary"] = []any{} // The API requires the list.
	}
	return fields
}

func partFields(part responses.ResponseOutputMessageContentUnion) any {
	if part.Type == "refusal" {
		return map[string]string{"type": part.Type, "refusal": part.Refusal}
	}
	return map[string]string{"type": part.Type, "text": part.Text}
}
