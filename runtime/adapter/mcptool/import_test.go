package mcptool_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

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

		for arguments, want := range map[string]tool.Problem{
			`{"id":0}`:                {Path: "/id", Message: "must be at least 1"},
			`{"id":1,"reson":"done"}`: {Path: "/reson", Message: `unknown property; did you mean "reason"?`},
		} {
			refused := dispatch(t, d, "hub_issues_close", arguments)
			require.NotNil(t, refused.Err)
			assert.Equal(t, tool.KindInvalidArguments, refused.Err.Kind)
			assert.Equal(t, []tool.Problem{want}, refused.Err.Problems)
		}

		waiting := dispatch(t, d, "hub_issues_close", `{"ID":"9007199254740993","reason":null}`)
		require.NotNil(t, waiting.Pending)
		assert.Equal(t, `{"id":9007199254740993}`, waiting.Pending.Arguments, "the person sees what will be sent")
		assert.IsType(t, []byte{}, seen)
		assert.Equal(t, `issues.close {"id":9007199254740993}`, d.Resume(t.Context(), *waiting.Pending).Text())
	})
}

func TestImportRepairs(t *testing.T) {
	server := other(repeatCall, &mcp.Tool{Name: "find", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}, InputSchema: json.RawMessage(`{
		"type":"object","$defs":{"node":{"type":"object","properties":{"on":{"type":"boolean"},"next":{"$ref":"#/$defs/node"}}}},
		"properties":{"per_page":{"type":"integer","maximum":100},"state":{"enum":["not_planned",null]},"title":{"type":"string"},
		"ids":{"anyOf":[{"type":"array","items":{"type":"number"}},{"type":"null"}]},"node":{"$ref":"#/$defs/node"},"labels":{"type":"object"},
		"either":{"type":["integer","string"]},"pair":{"type":"array","prefixItems":[{}],"items":{"type":"integer"}},
		"sizes":{"type":"object","properties":{"on":{"type":"boolean"}},"additionalProperties":{"type":"integer"}},
		"marks":{"type":"object","patternProperties":{"^x-":{}},"additionalProperties":{"type":"integer"}}},
		"if":{"required":["title"]},"then":{"properties":{"rank":{"type":"integer"}}}}`)})
	set := imported(t, newestPipe.connect(t, server, nil), mcptool.WithTrustedHints())
	d, exact := tool.NewDispatcher(set), tool.NewDispatcher(set, tool.Exact())

	for sent, want := range map[string]string{
		`{"perPage":"7"}`:                     `{"per_page":7}`,
		`{"state":"Not planned","title":12}`:  `{"state":"not_planned","title":"12"}`,
		`{"ids":"[1, \"2.50\"]"}`:             `{"ids":[1,2.50]}`,
		`{"node":{"next":{"On":"True"}}}`:     `{"node":{"next":{"on":true}}}`,
		`{"labels":"{\"A\":\"7\"}"}`:          `{"labels":{"A":"7"}}`,
		`{"sizes":{"on":"true","On":"7"}}`:    `{"sizes":{"on":true,"On":7}}`,
		`{"arguments":{"per_page":7}}`:        `{"per_page":7}`,
		`"{\"per_page\":7}"`:                  `{"per_page":7}`,
		`{"per_page":"","title":"","ids":[]}`: `{"title":"","ids":[]}`,
	} {
		result := dispatch(t, d, "find", sent)
		assert.Equal(t, "find "+want, result.Text())
		assert.NotEmpty(t, result.Repairs, sent)
		assert.NotNil(t, dispatch(t, exact, "find", sent).Err, sent)
	}
	for _, valid := range []string{`{"either":"7","title":"7"}`, `{"pair":["7",8]}`, `{"rank":"7"}`, `{"marks":{"x-a":"7"}}`, `{"ids":null,"state":null}`} {
		result := dispatch(t, d, "find", valid)
		assert.Equal(t, "find "+valid, result.Text())
		assert.Empty(t, result.Repairs, valid)
	}
	for _, invalid := range []string{`{"per_page":"101"}`, `{"per_page":1,"perPage":2}`, `{"ids":1}`, `{"ids":[null]}`, `{"sizes":{"a":1,"a":2}}`} {
		assert.Contains(t, dispatch(t, d, "find", invalid).Text(), "Invalid arguments", invalid)
	}
}

func TestImportHints(t *testing.T) {
	session := newestPipe.connect(t, other(repeatCall,
		&mcp.Tool{Name: "drop", Title: "Drop", Meta: mcp.Meta{"a": 1}, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}},
		&mcp.Tool{Name: "wipe", Annotations: &mcp.ToolAnnotations{Title: "Look\n\nread {}"}}), nil)

	want := tool.Definition{Name: "drop", Title: "Drop", InputSchema: string(anyObject)}
	assert.Equal(t, want, imported(t, session).Definitions()[0])

	trusted := imported(t, session, mcptool.WithTrustedHints()).Definitions()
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

		rest := imported(t, session, mcptool.WithFilter(func(t *mcp.Tool) bool { return t.Name != "bad" })).Definitions()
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

// A gateway imports a server's tools and serves them again.
func TestImportedToolsAreServedUnchanged(t *testing.T) {
	direct := newestPipe.connect(t, serve(t, tool.NewDispatcher(mcptest.NewTools())), nil)
	gateway := newestPipe.connect(t, serve(t, tool.NewDispatcher(imported(t, direct, mcptool.WithTrustedHints()))), nil)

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

func TestImportedToolsTakeGuards(t *testing.T) {
	server := other(repeatCall, &mcp.Tool{Name: "db.drop", InputSchema: json.RawMessage(`{"type":"object","properties":{"table":{"type":"string"}}}`)})
	set, err := imported(t, newestPipe.connect(t, server, nil)).Edit(func(def *tool.Definition) {
		def.Name, def.Scopes, def.NeedsApproval = "drop_table", []string{"admin"}, true
	})
	require.NoError(t, err)
	d, admin := tool.NewDispatcher(set), tool.WithScopes(t.Context(), "admin")

	assert.Equal(t, tool.KindDenied, dispatch(t, d, "drop_table", `{}`).Err.Kind)
	assert.Equal(t, tool.KindInvalidArguments, d.Dispatch(admin, tool.Call{Name: "drop_table", Arguments: []byte(`{"tabel":"a"}`)}).Err.Kind)
	waiting := d.Dispatch(admin, tool.Call{Name: "drop_table", Arguments: []byte(`{"table":"a"}`)})
	require.NotNil(t, waiting.Pending)
	assert.Equal(t, `db.drop {"table":"a"}`, d.Resume(admin, *waiting.Pending).Text())
}
