package openaitool

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
)

// current returns v as it now stands. Its raw JSON has what the SDK's types lack, but not what
// the application has set or gathered from a stream; so each member of fields(v) that has changed wins.
func current[T interface{ RawJSON() string }](v T, fields func(T) any) *jsontree.Value {
	treeOf := func(v T) *jsontree.Value {
		data, _ := json.Marshal(fields(v)) // It does not fail on what the SDK has read.
		tree, _ := jsontree.Parse(string(data))
		return cmp.Or(tree, jsontree.NewObject())
	}
	var read T
	merged, _ := jsontree.Parse(v.RawJSON())
	if !merged.Is(jsontree.Object) || json.Unmarshal([]byte(v.RawJSON()), &read) != nil {
		return treeOf(v)
	}
	before, now := treeOf(read), treeOf(v)
	for _, m := range slices.Concat(before.Members, now.Members) {
		if value := now.Get(m.Key); value == nil {
			merged.Delete(m.Key)
		} else if value.String() != before.Get(m.Key).String() {
			merged.Set(m.Key, value)
		}
	}
	return merged
}

func eachCurrent[T interface{ RawJSON() string }](list []T, fields func(T) any) []json.RawMessage {
	return dialect.Map(list, func(v T) json.RawMessage { return current(v, fields).Append(nil) })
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
