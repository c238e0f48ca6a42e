package mcptool

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/tool"
)

// ChallengeScopes answers a call whose bearer token lacks a scope of its tool with HTTP 403 and
// error="insufficient_scope", so that the client can ask its user for more access. Without it, the
// call gets a result with isError set. The challenge names all the tool's scopes, and
// resourceMetadataURL unless that is empty. The dispatcher's middleware sees a denied call.
//
// Put it between the SDK's auth.RequireBearerToken and the MCP handler. It goes by the
// token alone, so it does not suit a [WithContext] that grants other scopes.
func (r *Registration) ChallengeScopes(next http.Handler, resourceMetadataURL string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		token := auth.TokenInfoFromContext(req.Context())
		if token == nil || req.Method != http.MethodPost {
			next.ServeHTTP(w, req)
			return
		}
		catalog, name := r.catalog.Load(), calledTool(req)
		t := catalog.Find(name)
		lacked := func(scope string) bool { return !slices.Contains(token.Scopes, scope) }
		if t == nil || !slices.ContainsFunc(t.Definition.Scopes, lacked) {
			next.ServeHTTP(w, req)
			return
		}
		catalog.RecordDenied(tool.WithPrincipal(tool.WithScopes(req.Context(), token.Scopes...), token.UserID), name)

		challenge := fmt.Sprintf(`Bearer error="insufficient_scope", scope=%q`, strings.Join(t.Definition.Scopes, " "))
		if resourceMetadataURL != "" {
			challenge += fmt.Sprintf(", resource_metadata=%q", resourceMetadataURL)
		}
		w.Header().Set("WWW-Authenticate", challenge)
		http.Error(w, "insufficient scope", http.StatusForbidden)
	})
}

// calledTool returns the name in a tools/call, or "". A call that it misses is still denied by the dispatcher.
func calledTool(req *http.Request) string {
	var message struct {
		Method string
		Params struct{ Name string }
	}
	if req.Header.Get("Mcp-Protocol-Version") >= statelessRevision {
		message.Method, message.Params.Name = req.Header.Get("Mcp-Method"), req.Header.Get("Mcp-Name")
	} else {
		// The MCP handler reads the body again, and reports whatever is wrong with it.
		var read bytes.Buffer
		_ = json.NewDecoder(io.TeeReader(io.LimitReader(req.Body, mcp.DefaultMaxRequestBodyBytes), &read)).Decode(&message)
		req.Body = struct {
			io.Reader
			io.Closer
		}{io.MultiReader(&read, req.Body), req.Body}
	}
	if message.Method != "tools/call" {
		return ""
	}
	return message.Params.Name
}
