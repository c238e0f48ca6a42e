package mcpgotool_test

import (
	"context"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
)

func TestConformance(t *testing.T) {
	conformance.RunAll(t, conformance.Adapter{Column: "mcp-go", Format: provider.MCP, Converse: playModel})
}

// playModel uses the newest revision of the protocol over HTTP, in which the client repeats a call with its user's answer.
func playModel(ctx context.Context, t *testing.T, c *conformance.Conversation) error {
	session := link{"http", newest, c.Caller}.connect(t, serve(t, c.Dispatcher), client.WithManualInputRoundTrips(),
		client.WithClientCapabilities(mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapability{}}))
	session.OnNotification(func(n mcp.JSONRPCNotification) {
		message, _ := n.Params.AdditionalFields["message"].(string)
		c.Progress(message)
	})
	listed, err := session.ListTools(ctx, mcp.ListToolsRequest{})
	require.NoError(t, err)
	c.Listed(listed)
	for _, call := range c.Calls {
		req := request(call.Name, string(call.Arguments))
		req.Params.Meta = &mcp.Meta{ProgressToken: call.ID}
		result, err := session.CallTool(ctx, req)
		if err == nil && result.NeedsInput() {
			req.Params.RequestState, req.Params.InputResponses = result.RequestState, mcp.InputResponses{}
			for id, question := range result.InputRequests {
				answer := mcp.ElicitationResponse{Action: mcp.ElicitationResponseActionDecline}
				if c.Ask(question.Elicitation.Message) {
					answer.Action = mcp.ElicitationResponseActionAccept
				}
				req.Params.InputResponses[id] = mcp.NewElicitationInputResponse(mcp.ElicitationResult{ElicitationResponse: answer})
			}
			if result, err = session.CallTool(ctx, req); c.Replay() {
				c.AnsweredAgain(session.CallTool(ctx, req))
			}
		}
		c.Answered(result, err)
	}
	return nil
}
