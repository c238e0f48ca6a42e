package mcptool_test

import (
	"context"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestClientContent(t *testing.T) {
	const (
		object = `{"type":"object"}`
		said   = `{"type":"text","text":"2 pods"}`
		toUser = `"annotations":{"audience":["user"]}`
	)
	rows, pods := tool.JSON([]byte(`{"rows":"canary"}`)), tool.TextResult("2 pods")
	rowsAsText := `{"type":"text","text":"{\"rows\":\"canary\"}",` + toUser + `}`
	for name, c := range map[string]struct {
		schema              string
		result              tool.Result
		content, structured string
	}{
		"JSON":            {"", pods.WithClientContent(rows), said, rows.Text},
		"JSON alone":      {"", tool.ContentResult(tool.ForClient(rows)), `{"type":"text","text":"(no output)"}`, rows.Text},
		"twice":           {"", pods.WithClientContent(rows, rows), said + "," + rowsAsText, rows.Text},
		"an array":        {"", pods.WithClientContent(tool.JSON([]byte(`["canary"]`))), said, `{"result":["canary"]}`},
		"not JSON":        {"", pods.WithClientContent(tool.JSON([]byte(`{canary`))), said + `,{"type":"text","text":"{canary",` + toUser + `}`, "null"},
		"a string result": {`{"type":"string"}`, pods.WithClientContent(rows), said, rows.Text},
		"for the schema":  {object, tool.ContentResult(tool.Text("2 pods"), tool.ForClient(rows)), said, rows.Text},
		"beside a result": {object, tool.JSONResult([]byte(`{}`)).WithClientContent(rows), `{"type":"text","text":"{}"},` + rowsAsText, `{}`},
		"media": {"", pods.WithClientContent(tool.Image("image/png", []byte("png")), tool.Link("app://canary", "B", "")),
			said + `,{"type":"image","mimeType":"image/png","data":"cG5n",` + toUser + `},{"type":"resource_link","uri":"app://canary","name":"B",` + toUser + `}`, "null"},
	} {
		t.Run(name, func(t *testing.T) {
			def := tool.Definition{Name: "get", OutputSchema: c.schema}
			upstream := newestPipe.connect(t, serve(t, tool.NewDispatcher(dynamic(t, returns(c.result), def))), nil)
			importer := tool.NewDispatcher(imported(t, upstream))
			for _, session := range []*mcp.ClientSession{upstream, newestPipe.connect(t, serve(t, importer), nil)} {
				result := call(t, session, params("get", `{}`))
				assert.False(t, result.IsError)
				assert.JSONEq(t, "["+c.content+"]", asJSON(t, result.Content))
				assert.JSONEq(t, c.structured, asJSON(t, result.StructuredContent))
			}
			assert.JSONEq(t, c.structured, asJSON(t, provider.StructuredContent(def, c.result)))

			result := dispatch(t, importer, "get", `{}`)
			assert.Equal(t, c.result.Text(), result.Text())
			assert.Len(t, result.ClientContent(), len(c.result.ClientContent()))
		})
	}
}

func TestAnOldClientGetsALineForTheUserInPlaceOfALink(t *testing.T) {
	d := tool.NewDispatcher(dynamic(t, returns(tool.TextResult("Made.").WithClientContent(tool.Link("a://b", "B", ""))), tool.Definition{Name: "get"}))
	result := call(t, link{"pipe", "2025-03-26", nil}.connect(t, serve(t, d), nil), params("get", `{}`))
	require.Len(t, result.Content, 2)
	assert.JSONEq(t, `{"type":"text","text":"[link: B <a://b>]","annotations":{"audience":["user"]}}`, asJSON(t, result.Content[1]))
}

func returns(result tool.Result) runFunc {
	return func(context.Context, []byte) (tool.Result, error) { return result, nil }
}
