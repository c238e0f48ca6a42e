package mcptool_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestChallengeScopes(t *testing.T) {
	for _, revision := range []string{newest, older} {
		t.Run(revision, func(t *testing.T) {
			var log journal
			server, registration := register(t, tool.NewDispatcher(dynamic(t, whoami, tool.Definition{Name: "open"},
				tool.Definition{Name: "secret", Aliases: []string{"former"}, Scopes: []string{"read", "write"}}), tool.Use(log.note)))
			h := withTokens(registration.ChallengeScopes(handler(server, stateless), "https://shop.example/metadata"))

			post := func(token, name string) *httptest.ResponseRecorder {
				meta := `{}`
				if revision == newest {
					meta = fmt.Sprintf(`{%q:%q,%q:{}}`, mcp.MetaKeyProtocolVersion, newest, mcp.MetaKeyClientCapabilities)
				}
				// The padding goes past what the first read takes.
				request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(fmt.Sprintf(
					`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"arguments":{"a":"%9000s"},"name":%q,"_meta":%s}}`, "", name, meta)))
				request.Header = http.Header{
					"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"},
					"Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {revision},
				}
				if revision == newest {
					request.Header["Mcp-Method"], request.Header["Mcp-Name"] = []string{"tools/call"}, []string{name}
				}
				response := httptest.NewRecorder()
				h.ServeHTTP(response, request)
				return response
			}
			for _, name := range []string{"secret", "former"} {
				refused := post("ada,read", name)
				assert.Equal(t, http.StatusForbidden, refused.Code)
				assert.Equal(t, `Bearer error="insufficient_scope", scope="read write", resource_metadata="https://shop.example/metadata"`,
					refused.Header().Get("WWW-Authenticate"))
			}
			assert.Contains(t, post("ada,read,write", "secret").Body.String(), "I am ada")
			assert.Contains(t, post("ada", "open").Body.String(), "I am ada")
			assert.Equal(t, "secret denied; secret denied; secret ok; open ok", log.String())
		})
	}
}
