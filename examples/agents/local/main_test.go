package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/examples/agents/internal/loopback"
	"github.com/toolgen/toolgen/internal/test/llama"
)

func TestShopOnLlamaServer(t *testing.T) {
	const questions = 2
	t.Setenv("LOCAL_URL", llama.Serve(t))
	var out strings.Builder
	// A blank line declines an approval, and is otherwise skipped.
	require.NoError(t, run(t.Context(), strings.NewReader(strings.Repeat("Hello\n\n", questions)), &out))
	assert.Equal(t, questions, strings.Count(out.String(), "  ["), "one call for each question")
	assert.Equal(t, questions, strings.Count(out.String(), llama.Answer), "each result is accepted")
	assert.NotContains(t, out.String(), "unknown_tool")
}

func TestReturnIsApproved(t *testing.T) {
	url, requests := loopback.Serve(t, `{"choices":[{"finish_reason":"stop","message":{"tool_calls":[{"id":"a",
		"function":{"name":"create_return_request","arguments":"{\"order_id\":\"1001\",\"reason\":\"size\"}"}}]}}]}`,
		`{"choices":[{"finish_reason":"stop","message":{"content":"Done."}}]}`)
	t.Setenv("LOCAL_URL", url)
	var out strings.Builder
	require.NoError(t, run(t.Context(), strings.NewReader("Return my jacket.\ny\n"), &out))
	assert.Regexp(t, `(?s)The customer sends back: [^\n]+\nAllow create_return_request \{.*create_return_request: ok.*shop> Done\.`, out.String())
	assert.Contains(t, requests()[0], `"pattern":"^[0-9]{4}$"`)
	assert.Contains(t, requests()[1], "return_id")
}

func TestWrongURL(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	t.Setenv("LOCAL_URL", server.URL+"/")
	assert.ErrorContains(t, run(t.Context(), strings.NewReader("Hello\n"), io.Discard), server.URL+"/chat/completions returned 404")
}
