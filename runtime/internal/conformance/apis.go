package conformance

import (
	"cmp"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/provider"
)

// api is how a model speaks. It is written without package provider, whose work it checks.
type api struct {
	history string // the key of a request's messages
	reply   string // a format for the stop reason and the content
	text    string // the content of the last reply
	calls   string // a format for the content that holds the calls
	call    string // a format for a call's ID, name and arguments

	called, cutOff, ended string // stop reasons

	isResult func(*jsontree.Value) bool
	read     func(*jsontree.Value) received
}

func has(key, text string) func(*jsontree.Value) bool {
	return func(v *jsontree.Value) bool { return v.Get(key) != nil && v.GetText(key) == text }
}

var apis = map[provider.Format]api{
	provider.Anthropic: {
		history: "messages",
		reply:   `{"id":"msg_1","type":"message","role":"assistant","stop_reason":%q,"content":[%s]}`,
		text:    `{"type":"text","text":"Done."}`,
		calls:   `%s`,
		call:    `{"type":"tool_use","id":%q,"name":%q,"input":%s}`,
		called:  "tool_use", cutOff: "max_tokens", ended: "end_turn",
		isResult: has("type", "tool_result"),
		read: func(v *jsontree.Value) received {
			return received{id: v.GetText("tool_use_id"), failed: v.GetText("is_error") == "true"}.add(v.Get("content"))
		},
	},
	provider.OpenAI: {
		history: "messages",
		reply:   `{"choices":[{"finish_reason":%q,"message":{"role":"assistant",%s}}]}`,
		text:    `"content":"Done."`,
		calls:   `"tool_calls":[%s]`,
		call:    `{"type":"function","id":%q,"function":{"name":%q,"arguments":%q}}`,
		called:  "tool_calls", cutOff: "length", ended: "stop",
		isResult: has("role", "tool"),
		read:     func(v *jsontree.Value) received { return received{id: v.GetText("tool_call_id")}.add(v.Get("content")) },
	},
	provider.Responses: {
		history: "input",
		reply:   `{"id":"resp_1","status":%q,"output":[%s]}`,
		text:    `{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}`,
		calls:   `%s`,
		call:    `{"type":"function_call","status":"completed","call_id":%q,"name":%q,"arguments":%q}`,
		called:  "completed", cutOff: "incomplete", ended: "completed",
		isResult: has("type", "function_call_output"),
		read:     func(v *jsontree.Value) received { return received{id: v.GetText("call_id")}.add(v.Get("output")) },
	},
	provider.Gemini: {
		history: "contents",
		reply:   `{"candidates":[{"finishReason":%q,"content":{"role":"model","parts":[%s]}}]}`,
		text:    `{"text":"Done."}`,
		calls:   `%s`,
		call:    `{"functionCall":{"id":%q,"name":%q,"args":%s}}`,
		called:  "STOP", cutOff: "MAX_TOKENS", ended: "STOP",
		isResult: has("functionResponse", ""),
		read: func(v *jsontree.Value) received {
			v = v.Get("functionResponse")
			a := received{id: v.GetText("id"), name: v.GetText("name")}
			for _, member := range v.Get("response").Members {
				a.failed = a.failed || member.Key == "error"
				a.text += cmp.Or(member.Value.Text, member.Value.String()) + "\n"
			}
			return a.add(v.Get("parts"))
		},
	},
	provider.Bedrock: {
		history: "messages",
		reply:   `{"stopReason":%q,"output":{"message":{"role":"assistant","content":[%s]}}}`,
		text:    `{"text":"Done."}`,
		calls:   `%s`,
		call:    `{"toolUse":{"toolUseId":%q,"name":%q,"input":%s}}`,
		called:  "tool_use", cutOff: "max_tokens", ended: "end_turn",
		isResult: has("toolResult", ""),
		read: func(v *jsontree.Value) received {
			v = v.Get("toolResult")
			return received{id: v.GetText("toolUseId"), failed: v.GetText("status") == "error"}.add(v.Get("content"))
		},
	},
	provider.MCP: {
		read: func(v *jsontree.Value) received {
			a := received{failed: v.GetText("isError") == "true"}
			for _, block := range v.Get("content").Items {
				if audience := block.Get("annotations").Get("audience"); audience == nil || audience.String() != `["user"]` {
					a = a.add(block)
				}
			}
			return a
		},
	},
}
