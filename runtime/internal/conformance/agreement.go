package conformance

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/provider"
)

// awkwardReply is a reply that a rule applies to. What the rule should do is in the tests of package provider.
type awkwardReply struct{ name, stopReason, content string }

var awkwardReplies = map[provider.Format][]awkwardReply{
	provider.Anthropic: {
		{"blank text", "tool_use", `{"type":"text","text":" "},{"type":"tool_use","id":"a","name":"clear","input":{}}`},
		{"thinking that broke off", "max_tokens", `{"type":"thinking","thinking":"Hm.","signature":"c2ln"},{"type":"thinking","thinking":"And","signature":""}`},
		{"a refusal", "refusal", `{"type":"text","text":"I"},{"type":"tool_use","id":"a","name":"clear","input":{}}`},
		{"arguments that are no object", "tool_use", `{"type":"tool_use","id":"a","name":"buy","input":[7]}`},
		{"another toolset's call", "tool_use", `{"type":"tool_use","id":"a","name":"clear","input":{},"toolset_name":"browser"}`},
	},
	provider.OpenAI: {
		{"nothing said", "stop", `"content":null,"tool_calls":[]`},
		{"cut-off arguments", "length", `"tool_calls":[{"type":"function","id":"a","function":{"name":"buy","arguments":"{\"it"},"extra_content":{"s":1}}]`},
		{"bare arguments", "tool_calls", `"tool_calls":[{"id":"a","function":{"name":"buy","arguments":{"item_id":9007199254740993}}}]`},
		{"a custom tool's call", "tool_calls", `"tool_calls":[{"type":"custom","id":"a","custom":{"name":"clear","input":"x"}}]`},
	},
	provider.Responses: {
		{"an unfinished call", "completed", `{"type":"reasoning","id":"r","summary":[]},{"type":"function_call","call_id":"a","name":"clear","arguments":"{}"},
			{"type":"function_call","status":"incomplete","call_id":"b","name":"buy","arguments":"{\"it"}`},
		{"bare arguments", "completed", `{"type":"function_call","call_id":"a","name":"buy","arguments":{"item_id":9007199254740993}}`},
		{"another namespace's call", "completed", `{"type":"function_call","call_id":"a","name":"clear","namespace":"crm","arguments":"{}"}`},
	},
	provider.Gemini: {
		{"a piece of a call", "STOP", `{"functionCall":{"id":"a","name":"clear","willContinue":true},"thoughtSignature":"c2ln"}`},
		{"the last piece of a call", "STOP", `{"functionCall":{"id":"a","name":"clear","willContinue":false}}`},
		{"a rounded number", "STOP", `{"functionCall":{"id":"a","name":"buy","args":{"item_id":1234567890123456800}}}`},
	},
	provider.Bedrock: {
		{"blank text", "tool_use", `{"text":"\n"},{"toolUse":{"toolUseId":"a","name":"clear","input":{}}}`},
		{"arguments that are no object", "tool_use", `{"toolUse":{"toolUseId":"a","name":"buy","input":"{\"it"}}`},
		{"a server tool's call", "tool_use", `{"toolUse":{"toolUseId":"a","name":"clear","input":{},"type":"server_tool_use"}}`},
	},
}

// Agree checks that after each of some awkward replies, an SDK's adapter sends the same turn and the same
// results as package provider gives. Converse must send the whole history, which starts with one message.
func Agree(t *testing.T, adapter Adapter) {
	api := apis[adapter.Format]
	everyKindOfResult := fmt.Sprintf(api.calls, fmt.Sprintf(api.call+","+api.call+","+api.call, "a", "report", "{}", "b", "fail", "{}", "c", "newest", "{}"))
	everyKindOfResult = strings.ReplaceAll(everyKindOfResult, `,"args":{}`, "") // Gemini's SDK cannot tell that from none.
	for _, awkward := range append(slices.Clip(awkwardReplies[adapter.Format]), awkwardReply{"media, an error and JSON", api.called, everyKindOfResult}) {
		t.Run(awkward.name, func(t *testing.T) {
			trial := newTrial(t, adapter, yes)
			trial.script = fmt.Sprintf(api.reply, awkward.stopReason, awkward.content)
			c, err := trial.attempt()
			require.NoError(t, err)

			reply, err := provider.ParseReply(adapter.Format, []byte(trial.script))
			require.NoError(t, err)
			results, err := provider.Results(adapter.Format, c.Dispatcher.DispatchAll(c.Caller(t.Context()), reply.Calls))
			require.NoError(t, err)
			want, err := json.Marshal(append(append([]json.RawMessage{}, reply.Turn...), results...))
			require.NoError(t, err)

			history := c.lastRequest.Get(api.history)
			history.Items = history.Items[1:]
			assert.JSONEq(t, string(want), history.String())
		})
	}
}
