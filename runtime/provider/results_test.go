package provider_test

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func answer(t *testing.T, f provider.Format, results ...tool.Result) string {
	t.Helper()
	shaped, err := provider.Results(f, results)
	require.NoError(t, err)
	encoded, err := json.Marshal(shaped)
	require.NoError(t, err)
	return string(encoded)
}

func TestResults(t *testing.T) {
	chart := tool.ContentResult(tool.Text("Sales"), tool.Image("image/png", []byte("png")))
	chart.ID, chart.Name = "a", "chart"
	failed := tool.Result{ID: "b", Name: "buy", Err: &tool.Error{Kind: tool.KindFailed, Message: "No."}}
	for f, want := range map[provider.Format]string{
		provider.Anthropic: `[{"role":"user","content":[
			{"type":"tool_result","tool_use_id":"a","content":[
				{"type":"text","text":"Sales"},{"type":"image","source":{"type":"base64","media_type":"image/png","data":"cG5n"}}]},
			{"type":"tool_result","tool_use_id":"b","content":[{"type":"text","text":"No."}],"is_error":true}]}]`,
		provider.OpenAI: `[
			{"role":"tool","tool_call_id":"a","content":"Sales\n[image: image/png, 3 bytes, not shown]"},
			{"role":"tool","tool_call_id":"b","content":"Error: No."}]`,
		provider.Responses: `[
			{"type":"function_call_output","call_id":"a","output":[
				{"type":"input_text","text":"Sales"},{"type":"input_image","image_url":"data:image/png;base64,cG5n"}]},
			{"type":"function_call_output","call_id":"b","output":"Error: No."}]`,
		provider.Bedrock: `[{"role":"user","content":[
			{"toolResult":{"toolUseId":"a","content":[{"text":"Sales"},{"image":{"format":"png","source":{"bytes":"cG5n"}}}]}},
			{"toolResult":{"toolUseId":"b","content":[{"text":"No."}],"status":"error"}}]}]`,
		provider.Gemini: `[{"role":"user","parts":[
			{"functionResponse":{"id":"a","name":"chart","response":{"output":"Sales"},"parts":[{"inlineData":{"mimeType":"image/png","data":"cG5n"}}]}},
			{"functionResponse":{"id":"b","name":"buy","response":{"error":"No."}}}]}]`,
	} {
		t.Run(string(f), func(t *testing.T) {
			assert.JSONEq(t, want, answer(t, f, chart, failed))
			assert.Equal(t, "null", answer(t, f))
			for _, blank := range []tool.Result{{}, tool.TextResult(" \n"), tool.ContentResult(tool.Text(""), tool.Text(""))} {
				assert.Contains(t, answer(t, f, blank), `"(no output)"`)
			}
		})
	}
	assert.Equal(t, answer(t, provider.OpenAI, chart), answer(t, provider.OpenAIStrict, chart))
	_, err := provider.Results(provider.MCP, nil)
	assert.ErrorContains(t, err, "no turns")
}

func TestMedia(t *testing.T) {
	data := []byte("abc")
	for name, c := range map[string]struct {
		format provider.Format
		part   tool.Part
		want   string
	}{
		"picture as a file":  {provider.Anthropic, tool.File("a.jpg", "Image/JPEG; q=1", data), `"type":"image","source":{"type":"base64","media_type":"image/jpeg"`},
		"other picture":      {provider.Anthropic, tool.Image("image/svg+xml", data), `"[image: image/svg+xml, 3 bytes, not shown]"`},
		"empty picture":      {provider.Anthropic, tool.Image("image/png", nil), `0 bytes, not shown`},
		"GIF for Gemini":     {provider.Gemini, tool.Image("image/gif", data), `not shown`},
		"only a picture":     {provider.Gemini, tool.Image("image/png", data), `{"output":"(attached)"}`},
		"PDF named by a URI": {provider.Responses, tool.File("file:///a/b.pdf", "application/pdf", data), `"filename":"b.pdf"`},
		"PDF with no name":   {provider.Responses, tool.File("", "application/pdf", data), `"filename":"file.pdf"`},
		"text file":          {provider.OpenAI, tool.File("a.csv", "text/csv", data), `"[file a.csv: text/csv]\nabc"`},
		"JSON by its suffix": {provider.OpenAI, tool.File("a", "application/ld+json", data), `ld+json]\nabc"`},
		"PDF for Bedrock":    {provider.Bedrock, tool.File("a.pdf", "application/pdf", data), `"document":{"format":"pdf","name":"document e3b0c442-1"`},
		"not UTF-8":          {provider.OpenAI, tool.File("a.csv", "text/csv", []byte{0xff}), `not shown`},
	} {
		t.Run(name, func(t *testing.T) { assert.Contains(t, answer(t, c.format, tool.ContentResult(c.part)), c.want) })
	}
}

func TestGeminiGetsJSONOnlyWhereItSurvives(t *testing.T) {
	for _, data := range []string{`{"a":[1.50,true,null]}`, `0.30000000000000004`, `9007199254740992`, `"7"`} {
		assert.Contains(t, answer(t, provider.Gemini, tool.JSONResult([]byte(data))), `{"output":`+data+`}`)
	}
	for _, data := range []string{`[9007199254740993]`, `1e999`, `[{"$ref":"a"}]`, strings.Repeat("[", 40) + strings.Repeat("]", 40)} {
		quoted, err := json.Marshal(data)
		require.NoError(t, err)
		assert.Contains(t, answer(t, provider.Gemini, tool.JSONResult([]byte(data))), `{"output":`+string(quoted)+`}`)
	}
}

func TestResultsAreCut(t *testing.T) {
	set, err := tool.Dynamic(tool.Definition{Name: "t"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.JSONResult([]byte(`["` + strings.Repeat("a", 500) + `"]`)), nil
	})
	require.NoError(t, err)
	result := tool.NewDispatcher(set, tool.MaxResultBytes(100)).Dispatch(t.Context(), tool.Call{Name: "t"})
	for _, f := range []provider.Format{provider.Anthropic, provider.OpenAI, provider.Responses, provider.Gemini} {
		assert.Contains(t, answer(t, f, result), "truncated", f)
	}
}

func TestMediaPastALimitBecomeALine(t *testing.T) {
	picture := func(size int) tool.Result { return tool.ContentResult(tool.Image("image/png", make([]byte, size))) }
	shown := func(f provider.Format, results ...tool.Result) []bool {
		shaped, err := provider.Results(f, results)
		require.NoError(t, err)
		return []bool{bytes.Contains(shaped[0], []byte("not shown: too large]")), bytes.Contains(shaped[0], []byte("not shown: too much media in one turn]"))}
	}
	const fiveMiBAsBase64 = 3_932_160
	assert.Equal(t, []bool{false, false}, shown(provider.Anthropic, picture(fiveMiBAsBase64)))
	assert.Equal(t, []bool{true, false}, shown(provider.Anthropic, picture(fiveMiBAsBase64+1)))
	assert.Equal(t, []bool{true, false}, shown(provider.Gemini, picture(15_000_000)))
	assert.Equal(t, []bool{false, true}, shown(provider.Gemini, picture(1_000_000), picture(13_000_001)))
	assert.Equal(t, []bool{false, false}, shown(provider.Bedrock, slices.Repeat([]tool.Result{picture(1)}, 20)...))
	assert.Equal(t, []bool{false, true}, shown(provider.Bedrock, slices.Repeat([]tool.Result{picture(1)}, 21)...))

	var tall bytes.Buffer
	require.NoError(t, png.Encode(&tall, image.NewGray(image.Rect(0, 0, 1, 8001))))
	assert.Equal(t, []bool{true, false}, shown(provider.Anthropic, tool.ContentResult(tool.Image("image/png", tall.Bytes()))))
}

func TestGeminiIsAnsweredByTheNameThatItCalled(t *testing.T) {
	assert.NotContains(t, answer(t, provider.Gemini, tool.Result{Name: "hidden", CalledAs: "alias"}), "hidden")
}
