package mcptool_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// listing lists tools with these input schemas, which the SDK's AddTool might refuse.
func listing(t *testing.T, schemas map[string]string) *mcp.ClientSession {
	server := other(repeatCall)
	list := &mcp.ListToolsResult{}
	for name, schema := range schemas {
		server.AddTool(&mcp.Tool{Name: name, InputSchema: anyObject}, repeatCall)
		list.Tools = append(list.Tools, &mcp.Tool{Name: name, InputSchema: json.RawMessage(schema)})
	}
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method == "tools/list" {
				return list, nil
			}
			return next(ctx, method, req)
		}
	})
	return newestPipe.connect(t, server, nil)
}

func returning(result *mcp.CallToolResult, listed *mcp.Tool) *mcp.Server {
	return other(func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return result, nil }, listed)
}

func TestImportSendsWhatWasApproved(t *testing.T) {
	set := imported(t, listing(t, map[string]string{"edit": `{"type":"object","additionalProperties":true,"properties":{
		"due":{"type":"string","nullable":true},"title":{"type":"string"},
		"by":{"anyOf":[{"properties":{"id":{"type":"integer"},"team":{"type":"string"}}},{"type":"string"}]}}}`}))
	always := tool.ApproveWhen(func(context.Context, string, any) bool { return true })
	const shown = `{"due":null,"by":{"id":1}}`

	for _, d := range []*tool.Dispatcher{tool.NewDispatcher(set, always), tool.NewDispatcher(set, always, tool.Exact())} {
		waiting := dispatch(t, d, "edit", `{"title":null,"due":null,"by":{"team":null,"id":1}}`)
		require.NotNil(t, waiting.Pending, waiting.Text())
		assert.Equal(t, shown, waiting.Pending.Arguments)
		assert.Equal(t, []tool.Repair{{Path: "/title", Message: "read null as absent"}, {Path: "/by/team", Message: "read null as absent"}}, waiting.Repairs)

		done := d.Resume(t.Context(), *waiting.Pending)
		assert.Equal(t, "edit "+shown, done.Text())
		assert.Empty(t, done.Repairs)
	}
}

func TestStrictModeRefusesAnImportThatNullMayClear(t *testing.T) {
	set := imported(t, listing(t, map[string]string{"edit": `{"type":"object","properties":{"due":{"type":"string","nullable":true}}}`}))
	_, err := provider.Definitions(provider.OpenAIStrict, tool.NewDispatcher(set).Definitions(t.Context()))
	assert.ErrorContains(t, err, "edit: due: OpenAI's strict mode sends null")
}

func TestImportSkipsInvalidTools(t *testing.T) {
	session := listing(t, map[string]string{
		"good": string(anyObject), "bad.type": `{"type":"object","properties":{"a":{"type":"text"}}}`, "list": `{"type":"array"}`, "word": `"object"`,
	})
	_, err := mcptool.Import(t.Context(), session)
	require.ErrorContains(t, err, "WithSkipInvalid")

	skipped := map[string]error{}
	set := imported(t, session, mcptool.WithSkipInvalid(func(name string, why error) { skipped[name] = why }))
	assert.Equal(t, []tool.Definition{{Name: "good", InputSchema: string(anyObject)}}, set.Definitions())
	require.Len(t, skipped, 3)
	assert.ErrorContains(t, skipped["bad.type"], "/properties/a/type")
	assert.ErrorContains(t, skipped["list"], `"type": "object"`)

	ctx, cancel := context.WithCancel(t.Context())
	_, err = mcptool.Import(ctx, session, mcptool.WithFilter(func(*mcp.Tool) bool { cancel(); return true }),
		mcptool.WithSkipInvalid(func(name string, _ error) { t.Errorf("%s was skipped for the context's sake", name) }))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestImportAddsAMissingType(t *testing.T) {
	set := imported(t, listing(t, map[string]string{"empty": `{}`, "none": `null`, "find": `{"properties":{"n":{"type":"integer"}}}`}))
	d := tool.NewDispatcher(set)
	assert.Equal(t, `find {"n":7}`, dispatch(t, d, "find", `{"n":"7"}`).Text())
	assert.Equal(t, `none {}`, dispatch(t, d, "none", `{}`).Text())
	assert.Equal(t, []string{"empty", "find", "none"}, names(t, newestPipe.connect(t, serve(t, d), nil)))
}

func TestImportRefusesWhatTakesTooLong(t *testing.T) {
	const self = `{"unevaluatedItems":{"$ref":"#/properties/p"}}`
	schema := json.RawMessage(`{"type":"object","properties":{"p":{"allOf":[` + self + `,` + self + `]}}}`)
	value := `{"p":` + strings.Repeat("[", 60) + strings.Repeat("]", 60) + `}`
	server := returning(&mcp.CallToolResult{StructuredContent: json.RawMessage(value)}, &mcp.Tool{Name: "get", InputSchema: schema, OutputSchema: schema})
	d := tool.NewDispatcher(imported(t, newestPipe.connect(t, server, nil)))

	for arguments, kind := range map[string]tool.Kind{value: tool.KindInvalidArguments, `{}`: tool.KindFailed} {
		result := dispatch(t, d, "get", arguments)
		require.NotNil(t, result.Err)
		assert.Equal(t, kind, result.Err.Kind)
		assert.Contains(t, result.Text(), "too long to check")
	}
}

func TestImportWithUncheckedResults(t *testing.T) {
	for want, answer := range map[string]*mcp.CallToolResult{
		`{"id":"1"}`: {StructuredContent: json.RawMessage(`{"id":"1"}`)},
		"Made.":      {Content: []mcp.Content{&mcp.TextContent{Text: "Made."}}},
	} {
		listed := &mcp.Tool{Name: "get", OutputSchema: json.RawMessage(`{"type":"object","properties":{"id":{"type":"integer"}}}`)}
		d := tool.NewDispatcher(imported(t, newestPipe.connect(t, returning(answer, listed), nil), mcptool.WithUncheckedResults()))
		served := call(t, newestPipe.connect(t, serve(t, d), nil), params("get", `{}`))
		assert.False(t, served.IsError)
		assert.Equal(t, want, text(t, served))
	}
}

func TestImportedOutputSchemaIsServedInDraft2020(t *testing.T) {
	const draft7, draft4 = `"$schema":"http://json-schema.org/draft-07/schema#",`, `"$schema":"http://json-schema.org/draft-04/schema#",`
	for _, c := range []struct{ draft, property, want, valid, invalid string }{
		{draft7, `{"items":[{"type":"string"}],"additionalItems":false}`, `{"prefixItems":[{"type":"string"}],"items":false}`, `["a"]`, `[1]`},
		{draft7, `{"dependencies":{"a":["b"],"c":{"required":["d"]}}}`,
			`{"dependentRequired":{"a":["b"]},"dependentSchemas":{"c":{"required":["d"]}}}`, `{"a":1,"b":1}`, `{"c":1}`},
		{draft7, `{"$ref":"#","type":"string","title":"T"}`, `{"$ref":"#","title":"T"}`, `{}`, `"a"`},
		{draft7, `{"$id":"#p","type":"string","properties":{"id":{}}}`, `{"$anchor":"p","type":"string","properties":{"id":{}}}`, `"a"`, `1`},
		{draft4, `{"minimum":1,"exclusiveMinimum":true,"maximum":2,"exclusiveMaximum":false}`, `{"exclusiveMinimum":1,"maximum":2}`, `2`, `1`},
		{"", `{"type":"string","nullable":true}`, `{"type":["string","null"]}`, `null`, `1`},
		{"", `{"enum":["a"],"nullable":true}`, `{"anyOf":[{"enum":["a"]},{"type":"null"}]}`, `null`, `1`},
		{draft7, `{"items":[{"type":"string"},{"$ref":"#/properties/p/items/0"}]}`, "", `["a","b"]`, `["a",1]`},
	} {
		answer := &mcp.CallToolResult{}
		server := returning(answer, &mcp.Tool{Name: "get", OutputSchema: json.RawMessage(`{` + c.draft + `"type":"object","properties":{"p":` + c.property + `}}`)})
		gateway := newestPipe.connect(t, serve(t, tool.NewDispatcher(imported(t, newestPipe.connect(t, server, nil)))), nil)
		list, err := gateway.ListTools(t.Context(), nil)
		require.NoError(t, err)
		if c.want == "" {
			assert.Nil(t, list.Tools[0].OutputSchema)
		} else {
			assert.JSONEq(t, `{"type":"object","properties":{"p":`+c.want+`}}`, asJSON(t, list.Tools[0].OutputSchema))
		}
		for value, fails := range map[string]bool{c.valid: false, c.invalid: true} {
			answer.StructuredContent = json.RawMessage(`{"p":` + value + `}`)
			assert.Equal(t, fails, call(t, gateway, params("get", `{}`)).IsError, "%s for %s", value, c.property)
		}
	}
}
