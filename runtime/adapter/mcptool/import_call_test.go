package mcptool_test

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"testing"
	"testing/synctest"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestImportResults(t *testing.T) {
	const id = `{"id":9007199254740993}`
	blocks := func(texts ...string) (content []mcp.Content) {
		for _, text := range texts {
			content = append(content, &mcp.TextContent{Text: text})
		}
		return content
	}
	picture := &mcp.ImageContent{MIMEType: "image/png", Data: []byte("png")}
	for name, c := range map[string]struct {
		content            []mcp.Content
		structured, schema string
		json, text         string
		failure            string
		parts              tool.Content
	}{
		"text":            {content: blocks("hi"), json: `"hi"`},
		"nothing":         {},
		"exact integer":   {content: blocks(id), structured: id, schema: `{"type":"object"}`, json: id},
		"wrapped integer": {content: blocks("9007199254740993"), structured: `{"result":9007199254740993}`, json: `{"result":9007199254740993}`},
		"wrapped text":    {content: blocks("hi"), structured: `{"result":"hi"}`, json: `{"result":"hi"}`},
		"data alone":      {structured: `{"a":[1,1e+30]}`, json: `{"a":[1,1e+30]}`},
		"respelt numbers": {content: blocks(`{"b":[2.50],"a":1e2}`), structured: `{"a":100,"b":[2.5]}`, json: `{"b":[2.50],"a":1e2}`},
		"other numbers":   {content: blocks(`{"a":2}`), structured: `{"a":1}`, json: `{"a":1}`, text: "{\"a\":2}\n{\"a\":1}"},
		"quoted number":   {content: blocks(`{"a":"0"}`), structured: `{"a":0}`, json: `{"a":0}`, text: "{\"a\":\"0\"}\n{\"a\":0}"},
		"valid null":      {content: blocks("null"), structured: "null", schema: `{"type":["object","null"]}`, json: "null"},
		"invalid null":    {structured: "null", schema: `{"type":"object"}`, failure: "lacks the structured content"},
		"null and text":   {content: blocks("hi"), structured: "null", json: `"hi"`},
		"data and prose":  {content: blocks("Made."), structured: `{"id":1}`, json: `{"id":1}`, text: "Made.\n{\"id\":1}"},
		"off its schema":  {structured: `{"id":"1"}`, schema: `{"properties":{"id":{"type":"integer"}}}`, failure: "/id: expected integer, got string"},
		"unstructured":    {content: blocks("hi"), schema: `{"type":"object"}`, failure: "lacks the structured content"},
		"data and media": {
			content: append(blocks(id), picture), structured: id,
			parts: tool.Content{tool.Image("image/png", []byte("png")), tool.JSON([]byte(id))},
		},
		"media": {content: []mcp.Content{
			&mcp.AudioContent{MIMEType: "audio/wav", Data: []byte("wav")}, &mcp.ResourceLink{URI: "a://b", Name: "B"},
			&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "a://c", Text: "hi"}},
			&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "a://d", MIMEType: "application/pdf", Blob: []byte("pdf")}},
		}, parts: tool.Content{
			tool.Audio("audio/wav", []byte("wav")), tool.Link("a://b", "B", ""),
			tool.File("a://c", "text/plain", []byte("hi")), tool.File("a://d", "application/pdf", []byte("pdf")),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			listed, answer := &mcp.Tool{Name: "get"}, &mcp.CallToolResult{Content: c.content}
			if c.schema != "" {
				listed.OutputSchema = json.RawMessage(c.schema)
			}
			if c.structured != "" {
				answer.StructuredContent = json.RawMessage(c.structured)
			}
			server := other(func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return answer, nil }, listed)
			result := dispatch(t, tool.NewDispatcher(imported(t, newestPipe.connect(t, server, nil))), "get", `{}`)
			assert.Equal(t, c.json, string(result.JSON()))
			assert.Equal(t, c.parts, result.Content())
			assert.Contains(t, result.Text(), c.text)
			if assert.Equal(t, c.failure != "", result.Err != nil, result.Text()) && c.failure != "" {
				assert.Contains(t, result.Text(), c.failure)
				assert.True(t, result.Err.MayHaveTakenEffect)
			}
		})
	}
}

// What the SDK does with such numbers depends on its version. None may be changed, or hold the validator up.
func TestImportLargeNumbers(t *testing.T) {
	var structured json.RawMessage
	server := other(func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{StructuredContent: structured}, nil
	}, &mcp.Tool{Name: "get", OutputSchema: json.RawMessage(`{"properties":{"id":{"type":"integer","minimum":0}}}`)})
	session := newestPipe.connect(t, server, nil)
	d := tool.NewDispatcher(imported(t, session))

	structured = json.RawMessage(`{"id":9007199254740993}`)
	received, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "get"})
	require.NoError(t, err)
	result := dispatch(t, d, "get", `{}`)
	if _, rounds := received.StructuredContent.(map[string]any)["id"].(float64); rounds {
		require.NotNil(t, result.Err)
		assert.Contains(t, result.Text(), "rounded")
	} else {
		assert.Equal(t, string(structured), result.Text())
	}

	structured = json.RawMessage(`{"id":1e999999999}`)
	result = dispatch(t, d, "get", `{}`)
	require.NotNil(t, result.Err)
	assert.Equal(t, tool.KindFailed, result.Err.Kind, result.Text())
}

func TestImportErrors(t *testing.T) {
	server := other(func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if req.Params.Name == "refuses" {
			return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: "No such order."}}}, nil
		}
		return nil, errors.New("db.internal is down")
	}, &mcp.Tool{Name: "refuses"}, &mcp.Tool{Name: "breaks"}, &mcp.Tool{Name: "removed"})
	set := imported(t, newestPipe.connect(t, server, nil))
	server.RemoveTools("removed")

	for name, c := range map[string]struct{ plain, masked string }{
		"refuses": {"refuses failed: No such order.", "refuses failed: No such order."},
		"removed": {`The tool's server refused the call (calling "tools/call": unknown tool "removed").`, "The tool's server refused the call."},
		"breaks": {
			`The tool's server gave no result (calling "tools/call": db.internal is down). It may have taken effect: check before you call it again.`,
			"The tool's server gave no result. It may have taken effect: check before you call it again.",
		},
	} {
		result := dispatch(t, tool.NewDispatcher(set), name, `{}`)
		assert.Equal(t, c.plain, result.Text())
		assert.Equal(t, tool.KindFailed, result.Err.Kind)
		assert.Equal(t, c.masked, dispatch(t, tool.NewDispatcher(set, tool.MaskErrors()), name, `{}`).Text())
	}
	protocolError(t, dispatch(t, tool.NewDispatcher(set), "removed", `{}`).Err, jsonrpc.CodeInvalidParams)
}

func TestImportLostSession(t *testing.T) {
	for name, opts := range map[string][]mcptool.ImportOption{"a write": nil, "a read": {mcptool.WithTrustedHints()}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				serverEnd, clientEnd := net.Pipe()
				server := other(func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
					serverEnd.Close()
					return repeatCall(ctx, req)
				}, &mcp.Tool{Name: "pay", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}})
				_, err := server.Connect(t.Context(), &mcp.IOTransport{Reader: serverEnd, Writer: serverEnd}, nil)
				require.NoError(t, err)
				session := dial(t, &mcp.IOTransport{Reader: clientEnd, Writer: clientEnd}, newest, nil)
				d := tool.NewDispatcher(imported(t, session, opts...))

				lost := dispatch(t, d, "pay", `{}`)
				require.NotNil(t, lost.Err)
				assert.Equal(t, opts == nil, lost.Err.MayHaveTakenEffect, lost.Text())

				synctest.Wait()
				after := dispatch(t, d, "pay", `{}`)
				require.ErrorIs(t, after.Err, mcp.ErrConnectionClosed)
				assert.False(t, after.Err.MayHaveTakenEffect)
			})
		})
	}
}

func TestImportClosedSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		session := newestPipe.connect(t, other(repeatCall, &mcp.Tool{Name: "pay"}), nil)
		d := tool.NewDispatcher(imported(t, session))
		require.NoError(t, session.Close())
		synctest.Wait()
		result := dispatch(t, d, "pay", `{}`)
		require.ErrorIs(t, result.Err, mcp.ErrConnectionClosed)
		assert.False(t, result.Err.MayHaveTakenEffect)
		assert.Contains(t, result.Text(), "did not run")
	})
}

func TestImportProgressAndCancellation(t *testing.T) {
	each(t, twoWay, func(t *testing.T, l link) {
		stopped := make(chan error, 1)
		server := other(func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			for _, token := range []any{"another call's", req.Params.GetProgressToken()} {
				assert.NoError(t, req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: 1, Total: 2, Message: "half"}))
			}
			<-ctx.Done()
			stopped <- ctx.Err()
			return nil, ctx.Err()
		}, &mcp.Tool{Name: "work"})
		d := tool.NewDispatcher(imported(t, l.connect(t, server, &mcp.ClientOptions{ProgressNotificationHandler: mcptool.ForwardProgress})))

		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		reports := make(chan tool.Progress, 2)
		result := d.Dispatch(tool.WithProgress(ctx, func(p tool.Progress) { reports <- p; cancel() }), tool.Call{ID: "1", Name: "work"})
		assert.Equal(t, tool.Progress{CallID: "1", Tool: "work", Done: 1, Total: 2, Message: "half"}, receive(t, reports))
		assert.Equal(t, tool.KindCanceled, result.Err.Kind)
		assert.True(t, result.Err.MayHaveTakenEffect)
		assert.ErrorIs(t, receive(t, stopped), context.Canceled)
	})
}

// The SDK reports these two codes as a closed connection, but a server may use them for its own errors.
func TestImportedErrorCodeIsNoClosedConnection(t *testing.T) {
	for _, code := range []int64{-32003, -32004} {
		server := other(func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return nil, &jsonrpc.Error{Code: code, Message: "the receipt was not sent"}
		}, &mcp.Tool{Name: "pay"})
		result := dispatch(t, tool.NewDispatcher(imported(t, newestPipe.connect(t, server, nil))), "pay", `{}`)
		require.NotNil(t, result.Err)
		assert.True(t, result.Err.MayHaveTakenEffect, result.Text())
	}
}
