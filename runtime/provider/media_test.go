package provider_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func pngOfWidth(t *testing.T, width int) tool.Part {
	var data bytes.Buffer
	require.NoError(t, png.Encode(&data, image.NewGray(image.Rect(0, 0, width, 1))))
	return tool.Image("image/png", data.Bytes())
}

func TestBytesCountBeforeTheLabel(t *testing.T) {
	for data, want := range map[string]string{
		string(pngOfWidth(t, 1).Data):        `"media_type":"image/png"`,
		"%PDF-1.7":                           `"type":"document"`,
		"RIFF0000WEBP":                       `"media_type":"image/webp"`,
		"BM0000\x00\x00\x00\x00":             `[image: image/bmp, 10 bytes, not shown]`,
		"\n<!DOCTYPE html>":                  `[image: text/html`,
		`<?xml version="1.0"?><svg/>`:        `[image: image/svg+xml`,
		`{"error":1}`:                        `[image: application/json`,
		"404 page not found":                 `[image: text/plain`,
		"iVBORw0KGgoAAAA":                    `[image: text/plain`,
		"<p>" + strings.Repeat("é", 1000):    `[image: text/html`,
		"\xff<p> of no type that we can see": `"media_type":"image/jpeg"`,
	} {
		assert.Contains(t, answer(t, provider.Anthropic, tool.ContentResult(tool.Image("image/jpeg", []byte(data)))), want, "%.20q", data)
	}
	assert.Contains(t, answer(t, provider.Anthropic, tool.ContentResult(tool.Image("", pngOfWidth(t, 1).Data))), `"media_type":"image/png"`)
	assert.Contains(t, answer(t, provider.Anthropic, tool.ContentResult(tool.File("a.pdf", "application/pdf", []byte("<p>Sign in")))), "Sign in")
}

func TestAWebPIsMeasured(t *testing.T) {
	const start = "RIFF0000WEBP"
	for chunk, tooLarge := range map[string]bool{
		"VP8 0000000\x9d\x01\x2a\x40\x1f\x01\x00": false, "VP8 0000000\x9d\x01\x2a\x01\x00\x41\x1f": true,
		"VP8L0000\x2f\x3f\x1f\x00\x00": false, "VP8L0000\x2f\x00\x00\xd0\x07": true,
		"VP8X00000000\x3f\x1f\x00\x00\x00\x00": false, "VP8X00000000\x00\x00\x00\x40\x1f\x00": true,
	} {
		sent := answer(t, provider.Anthropic, tool.ContentResult(tool.Image("image/webp", []byte(start+chunk))))
		assert.Equal(t, tooLarge, strings.Contains(sent, "too large"), "%q", chunk)
	}
}

func TestAnthropicTakesManyImagesOnlyIfAllAreSmall(t *testing.T) {
	small, large := tool.Content{pngOfWidth(t, 2000)}, tool.Content{pngOfWidth(t, 2001)}
	shown := func(parts ...tool.Content) int {
		return strings.Count(answer(t, provider.Anthropic, tool.ContentResult(slices.Concat(parts...)...)), `"type":"image"`)
	}
	assert.Equal(t, 20, shown(large, slices.Repeat(small, 25)))
	assert.Equal(t, 25, shown(slices.Repeat(small, 24), large, small))
}

func TestTrimMediaKeepsTheNewestAndTheApplicationsOwn(t *testing.T) {
	const own = `{ "role":"user", "content":[{"document":{"format":"txt"}}] }`
	history := []json.RawMessage{json.RawMessage(own)}
	for range 6 {
		history = append(history, adaptertest.Must(provider.Results(provider.Bedrock, []tool.Result{tool.ContentResult(tool.File("a", "application/pdf", []byte("pdf")))}))...)
	}
	require.NoError(t, provider.TrimMedia(provider.Bedrock, history))
	assert.Equal(t, own, string(history[0]))
	for i, message := range history[1:] {
		assert.Equal(t, i < 2, bytes.Contains(message, []byte("3 bytes, not shown: removed to make room")), "%s", message)
		assert.Equal(t, i >= 2, bytes.Contains(message, []byte(`"document":`)), "%s", message)
	}
	assert.ErrorContains(t, provider.TrimMedia(provider.Bedrock, []json.RawMessage{[]byte("{")}), "element 0")
}

func TestTrimMediaCountsBytes(t *testing.T) {
	for f, size := range map[provider.Format]int{provider.Gemini: 7_000_001, provider.Responses: 16<<20 + 1} {
		sent := adaptertest.Must(provider.Results(f, []tool.Result{tool.ContentResult(tool.File("a", "application/pdf", make([]byte, size)))}))
		history := slices.Concat(sent, sent)
		require.NoError(t, provider.TrimMedia(f, history))
		require.Less(t, len(history[0]), 1000, f)
		assert.Contains(t, string(history[0]), "removed to make room")
		assert.True(t, bytes.Equal(sent[0], history[1]), f)
	}
}

func TestTextOnlyAndErrorsAsText(t *testing.T) {
	results := adaptertest.NewDispatcher().DispatchAll(t.Context(), []tool.Call{{ID: "a", Name: "chart"}, {ID: "b", Name: "order"}, {ID: "c", Name: "repeat"}})
	assert.JSONEq(t, `[{"role":"user","content":[
		{"toolResult":{"toolUseId":"a","content":[{"text":"Sales"},{"text":"[image: image/png, 3 bytes, not shown]"},
			{"text":"[file sales.pdf: application/pdf, 3 bytes, not shown]"},{"text":"[audio: audio/wav, 3 bytes, not shown]"}]}},
		{"toolResult":{"toolUseId":"b","content":[{"text":"Error: `+results[1].Text()+`"}]}},
		{"toolResult":{"toolUseId":"c","content":[{"text":"{}"}]}}]}]`, answer(t, provider.Bedrock, provider.ErrorsAsText(provider.TextOnly(results))...))
	assert.Contains(t, answer(t, provider.Bedrock, results...), `"status":"error"`, "the caller's results are as they were")
	assert.Contains(t, answer(t, provider.Bedrock, results...), `"image":`)

	table := []tool.Result{tool.ContentResult(tool.File("a.csv", "text/csv", []byte("a,b")))}
	assert.Equal(t, answer(t, provider.Gemini, table...), answer(t, provider.Gemini, provider.TextOnly(table)...))
}
