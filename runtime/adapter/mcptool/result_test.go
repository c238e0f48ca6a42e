package mcptool_test

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/internal/mcptest"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestPointerResultIsWrapped(t *testing.T) {
	session := newestPipe.connect(t, serve(t, tool.NewDispatcher(mcptest.NewTools())), nil)
	for arguments, want := range map[string]string{`{"grams":1,"contents":[{"grams":2}]}`: `{"grams":2}`, `{"grams":1}`: `null`} {
		result := call(t, session, params("first_box", arguments))
		assert.Equal(t, want, text(t, result))
		assert.JSONEq(t, `{"result":`+want+`}`, asJSON(t, result.StructuredContent))
	}
}

func TestMiddlewareThatAnswersWithText(t *testing.T) {
	const (
		object   = `{"type":"object"}`
		array    = `{"type":"array"}`
		nullable = `{"anyOf":[{"$ref":"#/$defs/T"},{"type":"null"}],"$defs":{"T":{"type":"object"}}}`
	)
	for _, c := range []struct{ schema, text, structured string }{
		{object, "Try later.", ""},
		{object, `[1]`, ""},
		{array, "Try later.", ""},
		{nullable, "Try later.", ""},
		{object, `{"card":"***"}`, `{"card":"***"}`},
		{array, `[1]`, `{"result":[1]}`},
		{`{"type":["string","null"]}`, "Try later.", `{"result":"Try later."}`},
		{`{}`, "Try later.", `{"result":"Try later."}`},
	} {
		answers := func(context.Context, *tool.Invocation, func(context.Context) tool.Result) tool.Result {
			return tool.TextResult(c.text)
		}
		d := tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "get", OutputSchema: c.schema}), tool.Use(answers))
		result := call(t, newestPipe.connect(t, serve(t, d), nil), params("get", `{}`))
		assert.Equal(t, &mcp.TextContent{Text: c.text}, result.Content[0], c)
		assert.Equal(t, c.structured == "", result.IsError, c)
		if c.structured == "" {
			assert.Nil(t, result.StructuredContent, c)
		} else {
			assert.JSONEq(t, c.structured, asJSON(t, result.StructuredContent), c)
		}
	}
}

var longPage = `{"items":["` + strings.Repeat(`an item","`, 5000) + `"],"next_cursor":"abc"}`

func pages(t *testing.T, limit tool.Option) *mcp.ClientSession {
	media := func(_ context.Context, arguments []byte) (tool.Result, error) {
		return tool.ContentResult(tool.Image("image/png", []byte("png")), tool.JSON(arguments)), nil
	}
	set, err := tool.Join(
		dynamic(t, echo, tool.Definition{Name: "list", OutputSchema: `{"type":"object","required":["items"]}`}),
		dynamic(t, media, tool.Definition{Name: "chart"}))
	require.NoError(t, err)
	return newestPipe.connect(t, serve(t, tool.NewDispatcher(set, limit)), nil)
}

func TestMaxResultBytesHoldsForStructuredContent(t *testing.T) {
	session := pages(t, tool.MaxResultBytes(200))
	assert.JSONEq(t, `{"items":[]}`, asJSON(t, call(t, session, params("list", `{"items":[]}`)).StructuredContent))

	result := call(t, session, params("list", longPage))
	assert.False(t, result.IsError)
	assert.Regexp(t, `^\{"_truncated":".*","items":\["an item".*"next_cursor":"abc"\}$`, asJSON(t, result.StructuredContent))
	assert.LessOrEqual(t, len(asJSON(t, result.StructuredContent)), 200)
	assert.Regexp(t, `an item.*truncated.*/items`, asJSON(t, result.Content))
	assert.Less(t, len(asJSON(t, result.Content)), 600)

	result = call(t, pages(t, tool.MaxResultBytes(5)), params("list", `{"items":[],"`+strings.Repeat("k", 99)+`":1}`))
	assert.True(t, result.IsError, "a success must have structured content")
	assert.Nil(t, result.StructuredContent)
	assert.Contains(t, asJSON(t, result.Content), "The tool ran")

	result = call(t, session, params("chart", longPage))
	assert.False(t, result.IsError, "it has no output schema")
	assert.Nil(t, result.StructuredContent)
}

func TestFitResultsHoldsForStructuredContent(t *testing.T) {
	result := call(t, pages(t, tool.FitResults(300)), params("list", longPage))
	assert.False(t, result.IsError)
	assert.LessOrEqual(t, len(text(t, result)), 300)
	structured := asJSON(t, result.StructuredContent)
	assert.Regexp(t, `^\{"_truncated":".*","items":\["an item".*"next_cursor":"abc"\}$`, structured)
	_, items, _ := strings.Cut(structured, `"items":`)
	assert.Regexp(t, `(?s)^\{"items":`+regexp.QuoteMeta(items)+`.*/items`, text(t, result), "the text says what was cut")
}

func TestMiddlewaresOwnTextKeepsStructuredContent(t *testing.T) {
	brief := tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		return next(ctx).WithText("Done.")
	})
	d := tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "list", OutputSchema: `{"type":"object"}`}), brief, tool.MaxResultBytes(200))
	session := newestPipe.connect(t, serve(t, d), nil)
	result := call(t, session, params("list", `{"items":[]}`))
	assert.Equal(t, "Done.", text(t, result))
	assert.JSONEq(t, `{"items":[]}`, asJSON(t, result.StructuredContent))
	assert.LessOrEqual(t, len(asJSON(t, call(t, session, params("list", longPage)).StructuredContent)), 200)
}

func TestAnOldClientGetsTextForContentThatItDoesNotKnow(t *testing.T) {
	d := tool.NewDispatcher(dynamic(t, func(context.Context, []byte) (tool.Result, error) {
		return tool.ContentResult(tool.Link("https://example.com/a", "A", ""), tool.Audio("audio/wav", []byte("x"))), nil
	}, tool.Definition{Name: "play"}))
	linkText, sound := &mcp.TextContent{Text: "[link: A <https://example.com/a>]"}, &mcp.AudioContent{MIMEType: "audio/wav", Data: []byte("x")}
	for revision, want := range map[string][]mcp.Content{
		"2024-11-05": {linkText, &mcp.TextContent{Text: "[audio: audio/wav, 1 bytes, not shown]"}},
		"2025-03-26": {linkText, sound},
		"2025-06-18": {&mcp.ResourceLink{URI: "https://example.com/a", Name: "A"}, sound},
	} {
		session := link{"pipe", revision, nil}.connect(t, serve(t, d), nil)
		assert.Equal(t, want, call(t, session, params("play", `{}`)).Content, revision)
	}
}

func TestStructuredContentSaysThatItWasCut(t *testing.T) {
	const closed = `{"type":"object","properties":{"items":{"type":"array"}},"additionalProperties":false}`
	items := `[` + strings.Repeat(`"an item",`, 500) + `"the last"]`
	for _, limit := range []tool.Option{tool.FitResults(500), tool.MaxResultBytes(500)} {
		for schema, data := range map[string]string{closed: `{"items":` + items + `}`, `{"type":"array"}`: items, `{"type":"object","allOf":[` + closed + `]}`: `{"items":` + items + `}`} {
			set := dynamic(t, func(context.Context, []byte) (tool.Result, error) { return tool.JSONResult([]byte(data)), nil },
				tool.Definition{Name: "list", OutputSchema: schema})
			session := newestPipe.connect(t, serve(t, tool.NewDispatcher(set, limit)), nil)
			result := call(t, session, params("list", `{}`))
			if strings.Contains(schema, "allOf") {
				assert.True(t, result.IsError, "no notice can be added to such an object")
				continue
			}
			assert.Regexp(t, `"_truncated":"\[truncated: .* of 501 items\]\\nTo get every item`, asJSON(t, result.StructuredContent))

			// Import checks a result against the schema that was listed.
			imported, err := mcptool.Import(t.Context(), session)
			require.NoError(t, err)
			assert.Nil(t, tool.NewDispatcher(imported).Dispatch(t.Context(), tool.Call{Name: "list"}).Err)
		}
	}
}
