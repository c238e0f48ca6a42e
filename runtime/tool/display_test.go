package tool_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestAPersonAndAnApproverAreShownTheSame(t *testing.T) {
	var shown string
	d := running(nil, always, tool.ApproveWith(func(_ context.Context, call *tool.Invocation) (tool.Decision, error) {
		shown = call.Display()
		return tool.Defer, nil
	}))
	p := pendingOf(ada, t, d, "set", `{ "l\u0061bel": "\u0072m \/ Zoë 東京`+"\u202e\u00a0\u3164\U000e0100\x7f\\n"+`" }`)
	assert.Equal(t, `put {"label":"rm / Zoë 東京\u202e\u00a0\u3164\udb40\udd00\u007f\n"}`, p.Display())
	assert.Equal(t, p.Display(), shown)
}

func TestDisplayOfAnOlderOrDamagedPending(t *testing.T) {
	assert.Equal(t, `run {"line":"rm"}`, tool.Pending{Version: 1, Tool: "run", Arguments: `{"line":"\u0072m"}`}.Display())
	assert.Equal(t, `a\u001b[2J {\u000a\ufffd`, tool.Pending{Version: 1, Tool: "a\x1b[2J", Arguments: "{\n\xff"}.Display())
}

func TestDisplayEscapesEveryUnseenCharacterAndLosesNone(t *testing.T) {
	unseen := func(c rune) bool {
		return c != ' ' && unicode.In(c, unicode.C, unicode.Z, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
	}
	var all []rune
	for c := range rune(0xe1000) {
		if c < 0x20000 || c >= 0xe0000 {
			all = append(all, c)
		}
	}
	arguments, err := json.Marshal(map[string]string{"text": string(all)})
	require.NoError(t, err)
	shown := tool.Pending{Version: 2, Tool: "say", Arguments: string(arguments)}.Display()
	assert.Equal(t, -1, strings.IndexFunc(shown, unseen))

	var back map[string]string
	require.NoError(t, json.Unmarshal([]byte(strings.TrimPrefix(shown, "say ")), &back))
	assert.True(t, back["text"] == string(all), "the text that is shown is another value")
}
