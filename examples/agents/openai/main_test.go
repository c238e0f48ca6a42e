package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/examples/agents/internal/loopback"
	"github.com/toolgen/toolgen/examples/agents/internal/terminal"
)

const (
	callReturn = `{"choices":[{"finish_reason":"tool_calls","message":{"role":"assistant","tool_calls":[{"type":"function","id":"a",
		"function":{"name":"create_return_request","arguments":"{\"order_id\":\"1001\",\"reason\":\"size\"}"}}]}}]}`
	done = `{"choices":[{"message":{"role":"assistant","content":"Done."}}]}`
)

func serve(t *testing.T, replies ...string) (requests func() []string) {
	url, requests := loopback.Serve(t, replies...)
	t.Setenv("OPENAI_BASE_URL", url)
	t.Setenv("OPENAI_API_KEY", "dummy")
	t.Setenv("OPENAI_MODEL", "model")
	return requests
}

func TestReturnIsDeclinedThenApproved(t *testing.T) {
	requests := serve(t, callReturn, done, callReturn, done)
	var out strings.Builder
	require.NoError(t, run(t.Context(), strings.NewReader("Return my jacket.\nn\nI meant it.\ny\n"), &out))

	assert.Contains(t, out.String(), `Allow create_return_request {"order_id":"1001","reason":"size"} for {"customer":"customer-1"}? [y/N]`)
	assert.Regexp(t, `(?s)create_return_request: denied.*shop> Done\..*create_return_request: ok.*shop> Done\.`, out.String())
	sent := requests()
	require.Len(t, sent, 4)
	assert.Contains(t, sent[0], "Use it only after the customer has asked for a return.")
	assert.Contains(t, sent[1], "denied")
	assert.NotContains(t, sent[2], "return_id")
	assert.Contains(t, sent[3], "return_id")
	assert.Regexp(t, `Return my jacket\..*Done\..*I meant it\.`, sent[3], "the history is kept")
}

func TestTurnsAreBounded(t *testing.T) {
	requests := serve(t, callReturn)
	assert.ErrorIs(t, run(t.Context(), strings.NewReader("Hello\n"), io.Discard), terminal.ErrTooManyTurns)
	assert.Len(t, requests(), terminal.MaxTurns)
}

func TestEmptyReply(t *testing.T) {
	serve(t, `{}`)
	assert.ErrorIs(t, run(t.Context(), strings.NewReader("Hello\n"), io.Discard), terminal.ErrNoReply)
}

func TestOnlyAnotherServerNeedsNoKey(t *testing.T) {
	requests := serve(t, done)
	t.Setenv("OPENAI_API_KEY", "")
	require.NoError(t, run(t.Context(), strings.NewReader("Hello\n"), io.Discard))
	assert.Len(t, requests(), 1)

	t.Setenv("OPENAI_BASE_URL", "")
	_, _, err := connect()
	assert.EqualError(t, err, "set the environment variable OPENAI_API_KEY to your API key")
}
