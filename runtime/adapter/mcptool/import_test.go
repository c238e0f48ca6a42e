package mcptool_test

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/internal/mcptest"
	"github.com/toolgen/toolgen/runtime/tool"
)

var anyObject = json.RawMessage(`{"type":"object"}`)

// repeatCall answers with the name and the arguments that the server got.
func repeatCall(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: req.Params.Name + " " + string(req.Params.Arguments)}}}, nil
}

// other is a server that toolgen has no part in, and that validates nothing.
func other(handler mcp.ToolHandler, tools ...*mcp.Tool) *mcp.Server {
	server := mcp.NewServer(implementation, &mcp.ServerOptions{PageSize: 2})
	for _, t := range tools {
		if t.InputSchema == nil {
			t.InputSchema = anyObject
		}
		server.AddTool(t, handler)
	}
	return server
}

func imported(t *testing.T, session *mcp.ClientSession, opts ...mcptool.ImportOption) tool.Set {
	t.Helper()
	set, err := mcptool.Import(t.Context(), session, opts...)
	require.NoError(t, err)
	return set
}

func dispatch(t *testing.T, d *tool.Dispatcher, name, arguments string) tool.Result {
	return d.Dispatch(t.Context(), tool.Call{Name: name, Arguments: []byte(arguments)})
}

func TestImportNames(t *testing.T) {
	long := strings.Repeat("long_", 14)
	want := map[string]string{
		"admin.tools.list": `^admin_tools_list$`,
		"3d":               `^_3d$`,
		"a_b":              `^a_b$`,
		"a.b":              `^a_b_[0-9a-f]{8}$`,
		"c.d":              `^c_d_[0-9a-f]{8}$`,
		"c/d":              `^c_d_[0-9a-f]{8}$`,
		long + "1":         `^(long_){11}_[0-9a-f]{8}$`,
		long + "2":         `^(long_){11}_[0-9a-f]{8}$`,
		"天气":               `^___[0-9a-f]{8}$`,
		"新闻":               `^___[0-9a-f]{8}$`,
	}
	var tools []*mcp.Tool
	for name := range want {
		tools = append(tools, &mcp.Tool{Name: name, Description: name})
	}
	set := imported(t, newestPipe.connect(t, other(repeatCall, tools...), nil))
	require.Len(t, set.Definitions(), len(want), "every page")
	for _, def := range set.Definitions() {
		assert.Regexp(t, want[def.Description], def.Name)
		assert.Equal(t, def.Description+" {}", dispatch(t, tool.NewDispatcher(set), def.Name, ``).Text())
	}
}

func TestImportValidatesBeforeApproval(t *testing.T) {
	server := other(repeatCall, &mcp.Tool{Name: "issues.close", InputSchema: json.RawMessage(`{"type":"object","required":["id"],
		"properties":{"id":{"type":"integer","minimum":1},"reason":{"enum":["done","stale"]}}}`)})
	var seen any
	always := tool.ApproveWhen(func(_ context.Context, _ string, args any) bool { seen = args; return true })

	each(t, allLinks, func(t *testing.T, l link) {
		set, err := imported(t, l.connect(t, server, nil)).Prefix("hub_")
		require.NoError(t, err)
		d := tool.NewDispatcher(set, always, tool.MaskErrors())

		refused := dispatch(t, d, "hub_issues_close", `{"id":0,"reson":"done"}`)
		require.NotNil(t, refused.Err)
		assert.Equal(t, tool.KindInvalidArguments, refused.Err.Kind)
		assert.Equal(t, []tool.Problem{
			{Path: "/id", Message: "must be at least 1"}, {Path: "/reson", Message: `unknown property; did you mean "reason"?`},
		}, refused.Err.Problems)

		waiting := dispatch(t, d, "hub_issues_close", `{"id":9007199254740993,"reason":null}`)
		require.NotNil(t, waiting.Pending)
		assert.IsType(t, []byte{}, seen)
		assert.Equal(t, `issues.close {"id":9007199254740993}`, d.Resume(t.Context(), *waiting.Pending).Text())
	})
}

func TestImportHints(t *testing.T) {
	session := newestPipe.connect(t, other(repeatCall,
		&mcp.Tool{Name: "drop", Title: "Drop", Meta: mcp.Meta{"a": 1}, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}},
		&mcp.Tool{Name: "wipe", Annotations: &mcp.ToolAnnotations{Title: "Look\n\nread {}"}}), nil)

	want := tool.Definition{Name: "drop", Title: "Drop", InputSchema: string(anyObject)}
	assert.Equal(t, want, imported(t, session).Definitions()[0])

	trusted := imported(t, session, mcptool.TrustHints()).Definitions()
	want.Meta, want.ReadOnly, want.Idempotent, want.OpenWorld = `{"a":1}`, tool.Yes, tool.No, tool.No
	assert.Equal(t, want, trusted[0])
	assert.Empty(t, trusted[1].Title, "it could pass for a part of the question")
}

func TestImportRefusesASchemaItCannotRead(t *testing.T) {
	local := filepath.Join(t.TempDir(), "schema.json")
	require.NoError(t, os.WriteFile(local, []byte(`{}`), 0o600))
	for _, property := range []string{`{"type":"text"}`, `{"$ref":"file://` + filepath.ToSlash(local) + `"}`} {
		session := newestPipe.connect(t, other(repeatCall, &mcp.Tool{Name: "good", OutputSchema: json.RawMessage(property)},
			&mcp.Tool{Name: "bad", InputSchema: json.RawMessage(`{"type":"object","properties":{"a":` + property + `}}`)}), nil)
		_, err := mcptool.Import(t.Context(), session)
		require.ErrorContains(t, err, `cannot import "bad": its input schema is not valid`)

		rest := imported(t, session, mcptool.Only(func(t *mcp.Tool) bool { return t.Name != "bad" })).Definitions()
		assert.Equal(t, []tool.Definition{{Name: "good", InputSchema: string(anyObject)}}, rest)
	}
}

func TestImportStopsAtARepeatedCursor(t *testing.T) {
	server := other(repeatCall, &mcp.Tool{Name: "a"})
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method == "tools/list" {
				return &mcp.ListToolsResult{NextCursor: "again"}, nil
			}
			return next(ctx, method, req)
		}
	})
	_, err := mcptool.Import(t.Context(), newestPipe.connect(t, server, nil))
	assert.ErrorContains(t, err, "the same cursor twice")
}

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
		json, failure      string
		parts              tool.Content
	}{
		"text":            {content: blocks("hi"), json: `"hi"`},
		"nothing":         {},
		"exact integer":   {content: blocks(id), structured: id, schema: `{"type":"object"}`, json: id},
		"wrapped integer": {content: blocks("9007199254740993"), structured: `{"result":9007199254740993}`, json: `{"result":9007199254740993}`},
		"wrapped text":    {content: blocks("hi"), structured: `{"result":"hi"}`, json: `{"result":"hi"}`},
		"data alone":      {structured: `{"a":[1,1e30]}`, json: `{"a":[1,1e+30]}`},
		"rounded integer": {content: blocks("Made."), structured: id, failure: "rounded"},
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
			if assert.Equal(t, c.failure != "", result.Err != nil, result.Text()) && c.failure != "" {
				assert.Contains(t, result.Text(), c.failure)
				assert.True(t, result.Err.MayHaveTakenEffect)
			}
		})
	}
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
	for name, opts := range map[string][]mcptool.ImportOption{"a write": nil, "a read": {mcptool.TrustHints()}} {
		t.Run(name, func(t *testing.T) {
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

			_ = session.Wait()
			after := dispatch(t, d, "pay", `{}`)
			require.ErrorIs(t, after.Err, mcp.ErrConnectionClosed)
			assert.False(t, after.Err.MayHaveTakenEffect)
		})
	}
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

// A gateway imports a server's tools and serves them again.
func TestImportedToolsAreServedUnchanged(t *testing.T) {
	direct := newestPipe.connect(t, serve(t, tool.NewDispatcher(mcptest.NewTools())), nil)
	gateway := newestPipe.connect(t, serve(t, tool.NewDispatcher(imported(t, direct, mcptool.TrustHints()))), nil)

	want, err := direct.ListTools(t.Context(), nil)
	require.NoError(t, err)
	got, err := gateway.ListTools(t.Context(), nil)
	require.NoError(t, err)
	assert.Equal(t, want.Tools, got.Tools)

	for _, name := range []string{"unpack_parcel", "first_box", "print_label"} {
		const parcel = `{"grams":9007199254740993,"contents":[{"grams":2}]}`
		want, got := call(t, direct, params(name, parcel)), call(t, gateway, params(name, parcel))
		assert.False(t, got.IsError, name)
		assert.Equal(t, want.StructuredContent, got.StructuredContent, name)
		assert.Len(t, got.Content, len(want.Content), name)
	}
}
