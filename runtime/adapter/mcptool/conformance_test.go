package mcptool_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
)

func TestConformance(t *testing.T) {
	conformance.RunAll(t, conformance.Adapter{Column: "MCP", Format: provider.MCP, Converse: playModel})
}

// playModel uses the newest revision of the protocol over HTTP, in which the client repeats a call with its user's answer.
func playModel(ctx context.Context, t *testing.T, c *conformance.Conversation) error {
	name := &mcp.Implementation{Name: "conformance", Version: "1.0.0"}
	server := mcp.NewServer(name, nil)
	require.NoError(t, mcptool.AddTools(server, c.Dispatcher, mcptool.WithContext(func(ctx context.Context, _ mcp.Request) (context.Context, error) {
		return c.Caller(ctx), nil
	})))
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true}))
	t.Cleanup(web.Close)
	session, err := mcp.NewClient(name, &mcp.ClientOptions{
		Capabilities:                &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{}},
		MultiRoundTrip:              &mcp.MultiRoundTripOptions{Disabled: true},
		ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) { c.Progress(req.Params.Message) },
	}).Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: web.URL}, nil)
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })

	listed, err := session.ListTools(ctx, nil)
	require.NoError(t, err)
	c.Listed(listed)
	for _, call := range c.Calls {
		params := &mcp.CallToolParams{Name: call.Name, Arguments: json.RawMessage(call.Arguments)}
		params.SetProgressToken(call.ID)
		result, err := session.CallTool(ctx, params)
		if err == nil && result.NeedsInput() {
			params.RequestState, params.InputResponses = result.RequestState, mcp.InputResponseMap{}
			for id, request := range result.InputRequests {
				params.InputResponses[id] = &mcp.ElicitResult{Action: "decline"}
				if c.Ask(request.(*mcp.ElicitParams).Message) {
					params.InputResponses[id] = &mcp.ElicitResult{Action: "accept"}
				}
			}
			if result, err = session.CallTool(ctx, params); c.Replay() {
				c.AnsweredAgain(session.CallTool(ctx, params))
			}
		}
		c.Answered(result, err)
	}
	return nil
}
