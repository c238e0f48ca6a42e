package anthropictool_test

import (
	"encoding/json"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
)

func TestTurnOfABuiltReply(t *testing.T) {
	reply := &anthropic.Message{Content: []anthropic.ContentBlockUnion{
		{Type: "thinking", Thinking: "Hm.", Signature: "c2ln"},
		{Type: "redacted_thinking", Data: "secret"},
		{Type: "text", Text: "One moment."},
		{Type: "tool_use", ID: "a", Name: "echo", Input: json.RawMessage(` {"count":1}`)},
		{Type: "tool_use", ID: "b", Name: "echo", Input: json.RawMessage(`[1]`)},
		{Type: "tool_use", ID: "c", Name: "click", ToolsetName: "browser"},
	}}
	assert.JSONEq(t, `[{"role":"assistant","content":[
		{"type":"thinking","thinking":"Hm.","signature":"c2ln"},
		{"type":"redacted_thinking","data":"secret"},
		{"type":"text","text":"One moment."},
		`+toolUse("a", "echo", `{"count":1}`)+`,`+toolUse("b", "echo", `{}`)+`,
		{"type":"tool_use","id":"c","name":"click","input":{},"toolset_name":"browser"}]}]`,
		adaptertest.Encode(anthropictool.Turn(reply)))
}

func TestTurnOfAChangedReply(t *testing.T) {
	const caller = `"caller":{"type":"code_execution_20260120","tool_id":"s"}`
	reply := adaptertest.Decode[anthropic.Message](message("tool_use",
		`[{"type":"text","text":"A secret."},{"type":"tool_use","id":"a","name":"echo","input":{},`+caller+`}]`))
	reply.Content[0].Text = "[removed]"
	reply.Content[1].Input = json.RawMessage(`{"count":1}`)
	assert.JSONEq(t, `[{"role":"assistant","content":[
		{"type":"text","text":"[removed]"},{"type":"tool_use","id":"a","name":"echo","input":{"count":1},`+caller+`}]}]`,
		adaptertest.Encode(anthropictool.Turn(reply)))
}
