package mcptool_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestImportKeepsContentForTheUserFromTheModel(t *testing.T) {
	to := func(roles ...mcp.Role) *mcp.Annotations { return &mcp.Annotations{Audience: roles} }
	private := []mcp.Content{
		&mcp.TextContent{Text: "code 1234", Annotations: to("user")},
		&mcp.ImageContent{MIMEType: "image/png", Data: []byte("png"), Annotations: to("user")},
		&mcp.AudioContent{MIMEType: "audio/wav", Data: []byte("wav"), Annotations: to("user")},
		&mcp.ResourceLink{URI: "a://b", Name: "B", Annotations: to("user")},
		&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "a://c", Text: "hi"}, Annotations: to("user")},
	}
	const id = `{"id":9007199254740993}`
	for want, answer := range map[string]*mcp.CallToolResult{
		"Sent.\nWait.": {Content: append([]mcp.Content{
			&mcp.TextContent{Text: "Sent.", Annotations: to("user", "assistant")}, &mcp.TextContent{Text: "Wait.", Annotations: to()},
		}, private...)},
		"(its output is for the user alone, and is not shown)":             {Content: private},
		"get failed: (its output is for the user alone, and is not shown)": {Content: private, IsError: true},
		id: {Content: []mcp.Content{&mcp.TextContent{Text: id, Annotations: to("user")}}, StructuredContent: json.RawMessage(id)},
	} {
		d := tool.NewDispatcher(imported(t, newestPipe.connect(t, returning(answer, &mcp.Tool{Name: "get"}), nil)))
		result := dispatch(t, d, "get", `{}`)
		assert.Equal(t, want, result.Text())
		switch {
		case answer.IsError:
			assert.Nil(t, result.ClientContent())
		case want == id:
			assert.Equal(t, id, string(result.JSON()))
			assert.Equal(t, tool.Content{tool.ForClient(tool.Text(id))}, result.ClientContent())
		default:
			require.Len(t, result.ClientContent(), len(private))
			assert.Equal(t, tool.ForClient(tool.Image("image/png", []byte("png"))), result.ClientContent()[1])
		}
	}
}

func TestImportPassesTheTraceOn(t *testing.T) {
	got := make(chan mcp.Meta, 1)
	server := other(func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		got <- req.Params.Meta
		return repeatCall(ctx, req)
	}, &mcp.Tool{Name: "get"})
	gateway := newestPipe.connect(t, serve(t, tool.NewDispatcher(imported(t, newestPipe.connect(t, server, nil)))), nil)

	const parent = "00-0af7651916cd43dd8448eb211c80319c-00f067aa0ba902b7-01"
	call(t, gateway, &mcp.CallToolParams{Name: "get", Meta: mcp.Meta{"traceparent": parent, "tracestate": "a=b", "baggage": "tenant=acme"}})
	meta := receive(t, got)
	assert.Equal(t, []any{parent, "a=b", nil}, []any{meta["traceparent"], meta["tracestate"], meta["baggage"]})

	call(t, gateway, params("get", `{}`))
	assert.NotContains(t, receive(t, got), "traceparent")
}

func TestImportedHeaderToolAfterTheListHasChanged(t *testing.T) {
	server := other(repeatCall, &mcp.Tool{
		Name: "query", InputSchema: json.RawMessage(`{"type":"object","properties":{"region":{"type":"string","x-mcp-header":"Region"}}}`),
	})
	changed := make(chan struct{}, 10)
	session := link{"stateless", newest, stateless}.connect(t, server, &mcp.ClientOptions{
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { changed <- struct{}{} },
	})
	d := tool.NewDispatcher(imported(t, session))
	server.AddTool(&mcp.Tool{Name: "another", InputSchema: anyObject}, repeatCall)
	receive(t, changed)
	assert.Equal(t, `query {"region":"eu"}`, dispatch(t, d, "query", `{"region":"eu"}`).Text())
}

func failing(err error) *mcp.Server {
	return other(func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, err }, &mcp.Tool{Name: "pay"})
}

func assertNotRun(t *testing.T, session *mcp.ClientSession, why string) {
	t.Helper()
	result := dispatch(t, tool.NewDispatcher(imported(t, session), tool.MaskErrors()), "pay", `{}`)
	require.NotNil(t, result.Err)
	assert.Contains(t, result.Text(), why)
	assert.NotContains(t, result.Text(), "taken effect")
}

func TestImportRefusedHeaderHasNoEffect(t *testing.T) {
	assertNotRun(t, newestPipe.connect(t, failing(&jsonrpc.Error{Code: mcp.CodeHeaderMismatch, Message: "no header"}), nil), "refused the call")
}

func TestImportOfAServerThatAsksForApproval(t *testing.T) {
	var runs atomic.Int32
	ours := serve(t, tool.NewDispatcher(dynamic(t, func(context.Context, []byte) (tool.Result, error) {
		runs.Add(1)
		return tool.TextResult("paid"), nil
	}, tool.Definition{Name: "pay", NeedsApproval: true})))
	theirs := other(func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if req.Params.InputResponses == nil {
			return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"sure": &mcp.ElicitParams{Message: "Pay?", RequestedSchema: anyObject}}}, nil
		}
		runs.Add(1)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "paid"}}}, nil
	}, &mcp.Tool{Name: "pay"})
	answer := func(result *mcp.ElicitResult, err error) *mcp.ClientOptions {
		return &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) { return result, err }}
	}
	accept := &mcp.ElicitResult{Action: "accept"}

	for _, server := range []*mcp.Server{ours, theirs} {
		each(t, twoWay, func(t *testing.T, l link) {
			runs.Store(0)
			assertNotRun(t, l.connect(t, server, nil), "approval")
			assertNotRun(t, l.connect(t, server, answer(nil, errors.New("nobody is there"))), "did not run")
			assert.Zero(t, runs.Load())

			d := tool.NewDispatcher(imported(t, l.connect(t, server, answer(accept, nil))))
			assert.Equal(t, "paid", dispatch(t, d, "pay", `{}`).Text())
			assert.EqualValues(t, 1, runs.Load())
		})
		assertNotRun(t, olderStateless.connect(t, server, answer(accept, nil)), "did not run")

		manual := answer(accept, nil)
		manual.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
		assertNotRun(t, newestPipe.connect(t, server, manual), "approval")
	}
	byURL := mcp.URLElicitationRequiredError([]*mcp.ElicitParams{{Mode: "url", URL: "https://example.com", ElicitationID: "1"}})
	assertNotRun(t, link{"pipe", older, nil}.connect(t, failing(byURL), nil), "approval")
}

func TestImportOfAServerThatIsNotListening(t *testing.T) {
	upstream := httptest.NewServer(handler(other(repeatCall, &mcp.Tool{Name: "pay"}), stateless))
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	session := dial(t, &mcp.StreamableClientTransport{Endpoint: upstream.URL, HTTPClient: client}, newest, nil)
	d := tool.NewDispatcher(imported(t, session), tool.MaskErrors())
	upstream.Close()
	assert.Equal(t, "The tool did not run: its server cannot be reached.", dispatch(t, d, "pay", `{}`).Text())
}

func TestImportSaysFailedOnce(t *testing.T) {
	upstream := dynamic(t, func(context.Context, []byte) (tool.Result, error) {
		return tool.Result{}, errors.New("no such order")
	}, tool.Definition{Name: "pay"})
	for want, opts := range map[string][]tool.Option{"shop_pay failed: no such order": nil, "shop_pay failed.": {tool.MaskErrors()}} {
		set, err := imported(t, newestPipe.connect(t, serve(t, tool.NewDispatcher(upstream, opts...)), nil)).Prefix("shop_")
		require.NoError(t, err)
		assert.Equal(t, want, dispatch(t, tool.NewDispatcher(set), "shop_pay", `{}`).Text())
	}
}
