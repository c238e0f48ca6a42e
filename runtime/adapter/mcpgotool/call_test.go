package mcpgotool_test

import (
	"context"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcpgotool"
	"github.com/toolgen/toolgen/runtime/internal/mcptest"
	"github.com/toolgen/toolgen/runtime/tool"
)

var pay = tool.Definition{Name: "pay", NeedsApproval: true}

func TestApproval(t *testing.T) {
	each(t, func(t *testing.T, l link) {
		for action, want := range map[mcp.ElicitationResponseAction]string{"accept": `{"id":9007199254740993}`, "decline": "declined", "cancel": "dismissed"} {
			c := l.connect(t, serve(t, tool.NewDispatcher(echoing(t, pay))), client.WithElicitationHandler(user(func(question string) mcp.ElicitationResponseAction {
				assert.Equal(t, "Allow pay to run?\n\npay {\"id\":9007199254740993}", question)
				return action
			})))
			result := call(t, c, "pay", `{"id": 9007199254740993}`)
			assert.Contains(t, text(t, result), want)
			assert.Equal(t, action != "accept", result.IsError)
		}
	})
}

func TestClientThatCannotBeAsked(t *testing.T) {
	d := tool.NewDispatcher(echoing(t, pay))
	assert.Regexp(t, `"code":-32021.*"requiredCapabilities":\{"elicitation"`, raw(t.Context(), t, serve(t, d), "tools/call", `"name":"pay"`))
	for _, transport := range []string{"stdio", "http"} {
		c := link{transport, older, nil}.connect(t, serve(t, d))
		assert.Contains(t, text(t, call(t, c, "pay", `{}`)), "cannot be asked")
	}
}

func TestOlderClientOfAStatelessServerIsRefused(t *testing.T) {
	willing := client.WithElicitationHandler(user(func(string) mcp.ElicitationResponseAction { return "accept" }))
	c := link{"stateless", older, nil}.connect(t, serve(t, tool.NewDispatcher(echoing(t, pay))), willing)
	assert.Contains(t, text(t, call(t, c, "pay", `{}`)), "cannot be asked")
}

func TestReplicasShareAKey(t *testing.T) {
	replica := func(key string) *client.Client {
		s := server.NewMCPServer("test", "1.0.0")
		require.NoError(t, mcpgotool.AddTools(s, tool.NewDispatcher(echoing(t, pay)), mcpgotool.WithApprovalKey([]byte(strings.Repeat(key, 32)))))
		return link{"http", newest, nil}.connect(t, s, client.WithManualInputRoundTrips(),
			client.WithClientCapabilities(mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapability{}}))
	}
	req := request("pay", `{}`)
	req.Params.RequestState = call(t, replica("a"), "pay", `{}`).RequestState
	req.Params.InputResponses = mcp.InputResponses{"approval": mcp.NewElicitationInputResponse(mcp.ElicitationResult{
		ElicitationResponse: mcp.ElicitationResponse{Action: mcp.ElicitationResponseActionAccept},
	})}
	for key, want := range map[string]string{"b": "does not belong", "a": "{}"} {
		result, err := replica(key).CallTool(t.Context(), req)
		require.NoError(t, err)
		assert.Contains(t, text(t, result), want)
	}

	s := server.NewMCPServer("test", "1.0.0")
	require.ErrorContains(t, mcpgotool.AddTools(s, tool.NewDispatcher(echoing(t, pay)), mcpgotool.WithApprovalKey(nil)), "needs at least 32")
	assert.Empty(t, s.ListTools())
}

func TestResultsOnTheWire(t *testing.T) {
	s := serve(t, tool.NewDispatcher(mcptest.NewTools()), server.WithOutputSchemaValidation())
	result := func(name string) string {
		return raw(t.Context(), t, s, "tools/call", `"name":"`+name+`"`, `"arguments":{"grams":"9007199254740993"}`)
	}
	assert.Contains(t, result("unpack_parcel"), `"structuredContent":{"result":[{"grams":9007199254740993}]}`)
	assert.Contains(t, result("first_box"), `"structuredContent":{"result":null}`)
	assert.Regexp(t, `"type":"image".*"type":"resource_link","uri":"test://parcels/1","name":"Tracking".*"structuredContent":\{"grams":9007199254740993\}`,
		result("print_label"))
}

func TestClientContentOnTheWire(t *testing.T) {
	set, err := tool.Dynamic(tool.Definition{Name: "get"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.TextResult("2 pods").WithClientContent(tool.JSON([]byte(`{"pods":2}`)), tool.Text("a"), tool.Image("image/png", []byte("png")),
			tool.Audio("audio/wav", []byte("wav")), tool.File("a.txt", "text/plain", []byte("a")), tool.Link("a://b", "B", "")), nil
	})
	require.NoError(t, err)
	sent := raw(t.Context(), t, serve(t, tool.NewDispatcher(set)), "tools/call", `"name":"get"`)
	assert.Contains(t, sent, `"content":[{"type":"text","text":"2 pods"},`)
	assert.Contains(t, sent, `"structuredContent":{"pods":2}`)
	assert.Contains(t, sent, `"toolgen/structuredContentForClient":true`)
	assert.Equal(t, 5, strings.Count(sent, `"audience":["user"]`), sent)
}

func TestRequestMadeInGo(t *testing.T) {
	handler := serve(t, tool.NewDispatcher(echoing(t, tool.Definition{Name: "echo"}))).GetTool("echo").Handler
	result, err := handler(t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: "echo", Arguments: map[string]any{"a": 1}}})
	require.NoError(t, err)
	assert.JSONEq(t, `{"a":1}`, text(t, result))
}

func TestServersMiddlewareStillRuns(t *testing.T) {
	asAda := server.WithToolHandlerMiddleware(func(next server.ToolHandlerFunc) server.ToolHandlerFunc {
		return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return next(tool.WithPrincipal(ctx, "ada"), req)
		}
	})
	whoami := tool.Use(func(ctx context.Context, _ *tool.Invocation, _ func(context.Context) tool.Result) tool.Result {
		return tool.TextResult(tool.Principal(ctx))
	})
	c := links[0].connect(t, serve(t, tool.NewDispatcher(echoing(t, tool.Definition{Name: "whoami"}), whoami), asAda))
	assert.Equal(t, "ada", text(t, call(t, c, "whoami", `{}`)))
}

func TestAnOldClientGetsALinkAsText(t *testing.T) {
	set, err := tool.Dynamic(tool.Definition{Name: "find"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.ContentResult(tool.Link("https://example.com/a", "A", "")), nil
	})
	require.NoError(t, err)
	for _, transport := range []string{"stdio", "http"} {
		c := link{transport, "2025-03-26", nil}.connect(t, serve(t, tool.NewDispatcher(set)))
		assert.Equal(t, mcp.NewTextContent("[link: A <https://example.com/a>]"), call(t, c, "find", `{}`).Content[0], transport)
	}
}

// formUser accepts each form with this content.
type formUser map[string]any

func (u formUser) Elicit(context.Context, mcp.ElicitationRequest) (*mcp.ElicitationResult, error) {
	return &mcp.ElicitationResult{ElicitationResponse: mcp.ElicitationResponse{Action: mcp.ElicitationResponseActionAccept, Content: map[string]any(u)}}, nil
}

func TestAFalseInTheFormDeclinesAndTheStoreHasTheReviewer(t *testing.T) {
	each(t, func(t *testing.T, l link) {
		l.caller = func(ctx context.Context) context.Context { return tool.WithPrincipal(ctx, "ada") }
		for approve, want := range map[bool]tool.ApprovalState{true: tool.StateFinished, false: tool.StateDeclined} {
			store := tool.MemoryStore()
			d := tool.NewDispatcher(echoing(t, tool.Definition{Name: "pay", NeedsApproval: true}), tool.KeepApprovals(store))
			c := l.connect(t, serve(t, d), client.WithElicitationHandler(formUser{"approve": approve}))
			assert.Equal(t, !approve, call(t, c, "pay", `{}`).IsError)
			all, err := tool.ListApprovals(t.Context(), store, tool.RecordQuery{})
			require.NoError(t, err)
			assert.Equal(t, []any{want, "ada"}, []any{all[0].State, all[0].Reviewer})
		}
	})
}
