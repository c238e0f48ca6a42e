package provider

import (
	"encoding/json"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
)

// The formats of OpenAI's Chat Completions API.
const (
	OpenAI       Format = "openai"
	OpenAIStrict Format = "openai-strict"
)

// Local is Chat Completions for a server that runs the model itself, such as llama.cpp
// and Ollama. A schema is rewritten to what llama.cpp's grammar takes, and its
// constraints are also put in the descriptions, since Ollama passes on no others.
const Local Format = "local"

var chat = &jsonShapes{
	declare: func(t dialect.Declaration) *value {
		return object(text("type", "function"), nested("function", openAISchema(t, "parameters")...))
	},
	responseFormat: func(t dialect.Declaration) *value {
		return object(text("type", "json_schema"), nested("json_schema", openAISchema(t, "schema")...))
	},
	read: readChat,
	result: func(r dialect.Result, _ Toolbox) *value {
		return object(text("role", "tool"), text("tool_call_id", r.ID), text("content", r.Parts[0].Text))
	},
}

// openAISchema always has "strict", since Responses takes its absence for true where it can.
func openAISchema(t dialect.Declaration, key string) []jsontree.Member {
	return []jsontree.Member{
		text("name", t.Name), optional("description", t.Description), field(key, t.Schema), field("strict", jsontree.NewBool(t.Strict)),
	}
}

func readChat(completion *value) (r parsedReply, ok bool) {
	choice := first(completion.GetItems("choices"))
	if choice == nil {
		choice = dialect.RejectedCall(completion.Get("error"))
		r.isError = choice != nil
	}
	message := choice.Get("message")
	if !message.Is(jsontree.Object) {
		return r, choice == nil && completion.Get("choices").Is(jsontree.Array)
	}
	r.StopReason, r.text = choice.GetText("finish_reason"), message.GetText("content")+message.GetText("refusal")
	for _, part := range message.GetItems("content") { // Some compatible servers give a list.
		r.text += part.GetText("text")
	}
	for _, call := range message.GetItems("tool_calls") {
		function := call.Get("function")
		b := dialect.Block{Type: call.GetText("type")}
		b.ID, b.Name, b.Arguments = call.GetText("id"), function.GetText("name"), quotedArguments(function)
		r.Blocks = append(r.Blocks, b)
	}
	r.turn = []json.RawMessage{dialect.ChatTurn(message, r.Reply)}
	return r, true
}
