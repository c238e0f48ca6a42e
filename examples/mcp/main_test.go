package main

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestShop(t *testing.T) {
	for _, revision := range []string{"2026-07-28", "2025-11-25"} {
		t.Run(revision, func(t *testing.T) {
			server, err := newServer(slog.New(slog.DiscardHandler))
			require.NoError(t, err)
			web := httptest.NewServer(newHandler(server))
			defer web.Close()

			question := make(chan string, 1)
			client := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
				ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
					question <- req.Params.Message
					return &mcp.ElicitResult{Action: "accept"}, nil
				},
			})
			session, err := client.Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: web.URL + "/mcp"},
				&mcp.ClientSessionOptions{ProtocolVersion: revision})
			require.NoError(t, err)
			defer session.Close()
			require.Equal(t, revision, session.InitializeResult().ProtocolVersion)

			call := func(name, arguments string) *mcp.CallToolResult {
				result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
				require.NoError(t, err)
				return result
			}

			list, err := session.ListTools(t.Context(), nil)
			require.NoError(t, err)
			assert.Len(t, list.Tools, 3)

			assert.Equal(t, map[string]any{"order_id": "1003", "item": "Desk lamp", "status": "canceled"},
				call("cancel_order", `{"order_id":"1003"}`).StructuredContent)
			assert.True(t, call("get_order_status", `{"order_id":"2001"}`).IsError, "another customer's order")

			refused := call("create_return_request", `{"order_id":"12345","reason":"size"}`)
			assert.True(t, refused.IsError)
			assert.Contains(t, refused.Content[0].(*mcp.TextContent).Text, "/order_id")
			assert.Empty(t, question, "nobody is asked about bad arguments")

			receipt := call("create_return_request", `{"orderId":1001,"reason":"Wrong Item"}`)
			require.Equal(t, map[string]any{"return_id": "R-1001"}, receipt.StructuredContent)
			assert.Contains(t, <-question, `"reason":"wrong_item"`)
		})
	}
}

func TestIdleSessionEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, err := newServer(slog.New(slog.DiscardHandler))
		require.NoError(t, err)
		request := httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize",
			"params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`))
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Accept", "application/json, text/event-stream")
		newHandler(server).ServeHTTP(httptest.NewRecorder(), request)

		time.Sleep(idleTimeout - time.Second)
		assert.Len(t, slices.Collect(server.Sessions()), 1)
		time.Sleep(2 * time.Second)
		assert.Empty(t, slices.Collect(server.Sessions()))
	})
}

func TestIsLoopback(t *testing.T) {
	for address, want := range map[string]bool{
		"127.0.0.1:8080": true, "[::1]:0": true, "localhost:8080": true,
		":8080": false, "0.0.0.0:8080": false, "shop.example:80": false, "8080": false,
	} {
		assert.Equal(t, want, isLoopback(address), address)
	}
}
