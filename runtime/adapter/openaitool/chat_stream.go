package openaitool

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/respjson"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// ChatAccumulate adds a chunk of a stream to completion. Use it in place of the SDK's accumulator, which joins calls that
// share an index or have none, makes up a call if the first index is 1, and drops what a compatible server has added.
// Here reasoning and thought signatures are kept for [ChatTurn]. Audio is not gathered.
func ChatAccumulate(completion *openai.ChatCompletion, chunk openai.ChatCompletionChunk) {
	completion.ID, completion.Model = cmp.Or(completion.ID, chunk.ID), cmp.Or(chunk.Model, completion.Model)
	completion.Created = cmp.Or(completion.Created, chunk.Created)
	completion.ServiceTier = cmp.Or(openai.ChatCompletionServiceTier(chunk.ServiceTier), completion.ServiceTier)
	if chunk.JSON.Usage.Valid() || chunk.Usage.TotalTokens > 0 {
		completion.Usage = chunk.Usage
	}
	for _, next := range chunk.Choices {
		i, found := slices.BinarySearchFunc(completion.Choices, next.Index, func(c openai.ChatCompletionChoice, index int64) int { return cmp.Compare(c.Index, index) })
		if !found {
			completion.Choices = slices.Insert(completion.Choices, i, openai.ChatCompletionChoice{Index: next.Index})
		}
		accumulateChoice(&completion.Choices[i], next)
	}
}

func accumulateChoice(choice *openai.ChatCompletionChoice, next openai.ChatCompletionChunkChoice) {
	message := &choice.Message
	message.Role = "assistant"
	message.Content += next.Delta.Content
	message.Refusal += next.Delta.Refusal
	choice.Logprobs.Content = append(choice.Logprobs.Content, next.Logprobs.Content...)
	choice.Logprobs.Refusal = append(choice.Logprobs.Refusal, next.Logprobs.Refusal...)
	for key, field := range next.Delta.JSON.ExtraFields {
		if joined := joinExtra(key, message.JSON.ExtraFields[key].Raw(), field.Raw()); joined != "" {
			if message.JSON.ExtraFields == nil {
				message.JSON.ExtraFields = map[string]respjson.Field{}
			}
			message.JSON.ExtraFields[key] = respjson.NewField(joined)
		}
	}
	for _, piece := range next.Delta.ToolCalls {
		message.ToolCalls = addPiece(message.ToolCalls, piece)
	}
	if choice.FinishReason = cmp.Or(next.FinishReason, choice.FinishReason); choice.FinishReason != "" {
		message.ToolCalls = withoutEchoes(message.ToolCalls)
	}
}

// joinExtra joins the JSON of a member that the SDK does not know. It returns "" for one that describes only its chunk.
func joinExtra(key, before, next string) string {
	switch {
	case strings.HasPrefix(next, "{"):
		return next
	case strings.HasPrefix(next, "[") && strings.Trim(next, "[] \t\r\n") != "":
		if strings.HasPrefix(before, "[") {
			return before[:len(before)-1] + "," + next[1:]
		}
		return next
	case strings.HasPrefix(next, `"`) && strings.HasPrefix(key, "reasoning"):
		if strings.HasPrefix(before, `"`) {
			return before[:len(before)-1] + next[1:]
		}
		return next
	}
	return ""
}

type (
	chatToolCall  = openai.ChatCompletionMessageToolCallUnion
	chatCallPiece = openai.ChatCompletionChunkChoiceDeltaToolCall
)

// addPiece keeps in each call's raw JSON what its fields have no place for: its index in the stream, and what the server has added.
func addPiece(calls []chatToolCall, piece chatCallPiece) []chatToolCall {
	sent, _ := jsontree.Parse(piece.RawJSON())
	i := continuedBy(calls, piece)
	isNew := i < 0
	if isNew {
		if piece.ID == "" && piece.Function.Name == "" && piece.Function.Arguments == "" && len(piece.JSON.ExtraFields) == 0 {
			return calls
		}
		i, calls = len(calls), append(calls, chatToolCall{})
	}
	call := calls[i]
	if isNew || len(piece.JSON.ExtraFields) > 0 {
		kept, _ := jsontree.Parse(cmp.Or(call.RawJSON(), "{}"))
		kept.Set("index", jsontree.NewInt(piece.Index))
		for _, m := range cmp.Or(sent, jsontree.NewObject()).Members {
			if _, isExtra := piece.JSON.ExtraFields[m.Key]; isExtra && m.Key != "custom" && m.Value.Kind != jsontree.Null {
				kept.Set(m.Key, m.Value)
			}
		}
		_ = calls[i].UnmarshalJSON(kept.Append(nil)) // It is an object.
	}
	if call.Function.Name != piece.Function.Name { // Some servers split a name, and some repeat it.
		call.Function.Name += piece.Function.Name
	}
	call.Function.Arguments += piece.Function.Arguments
	custom := sent.Get("custom")
	call.Custom.Name, call.Custom.Input = cmp.Or(call.Custom.Name, custom.GetText("name")), call.Custom.Input+custom.GetText("input")
	calls[i].ID, calls[i].Type = cmp.Or(call.ID, piece.ID), cmp.Or(call.Type, piece.Type, "function")
	calls[i].Function, calls[i].Custom = call.Function, call.Custom
	return calls
}

// continuedBy returns the position of the call that piece belongs to, or -1 if it starts one. A missing index reads as 0.
// Where a piece could be either, it continues a call: two that are joined get an error, but half of one might run.
func continuedBy(calls []chatToolCall, piece chatCallPiece) int {
	withIndex, withID := -1, -1
	for i, call := range calls {
		if streamIndex(call) == piece.Index {
			withIndex = i
			if piece.ID != "" && call.ID == piece.ID {
				withID = i
			}
		}
	}
	i := withID
	if i < 0 {
		i = withIndex
	}
	name := piece.Function.Name
	if i < 0 {
		// Some servers count pieces, and not calls.
		last := len(calls) - 1
		if last >= 0 && name == "" && (piece.ID == "" || piece.ID == calls[last].ID) && !isWhole(calls[last]) {
			return last
		}
		return -1
	}
	call := calls[i]
	otherID := piece.ID != "" && call.ID != "" && piece.ID != call.ID
	var starts bool
	switch {
	case name == "":
		starts = otherID && (isWhole(call) || piece.Type == "custom")
	case otherID:
		starts = true
	case name == call.Function.Name:
		starts = isWhole(call)
	default:
		starts = call.Function.Name != "" && call.Function.Arguments != "" || isEcho(calls[:i], call)
	}
	if starts {
		return -1
	}
	return i
}

func withoutEchoes(calls []chatToolCall) (kept []chatToolCall) {
	for _, call := range calls {
		if !isEcho(kept, call) {
			kept = append(kept, call)
		}
	}
	return kept
}

// isEcho reports whether call is only the name of a whole call again, from a server that puts the name in every piece.
func isEcho(before []chatToolCall, call chatToolCall) bool {
	return strings.TrimSpace(call.Function.Arguments) == "" && slices.ContainsFunc(before, func(earlier chatToolCall) bool {
		return isWhole(earlier) && earlier.Function.Name == call.Function.Name &&
			streamIndex(earlier) == streamIndex(call) && (call.ID == "" || call.ID == earlier.ID)
	})
}

func streamIndex(call chatToolCall) int64 {
	var kept struct{ Index int64 }
	_ = json.Unmarshal([]byte(call.RawJSON()), &kept) // Without one, it is 0.
	return kept.Index
}

func isWhole(call chatToolCall) bool {
	arguments := strings.TrimSpace(call.Function.Arguments)
	return (strings.HasSuffix(arguments, "}") || strings.HasSuffix(arguments, "]")) && json.Valid([]byte(arguments))
}
