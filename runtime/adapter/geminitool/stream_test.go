package geminitool_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/adapter/geminitool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/faultymodel"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestAConversationAlwaysGoesOn(t *testing.T) {
	faultymodel.Run(t, faultymodel.Agent{Format: "gemini", Streams: true, Start: func(url string, d *tool.Dispatcher) faultymodel.Step {
		client := adaptertest.Must(genai.NewClient(t.Context(), &genai.ClientConfig{
			Backend: genai.BackendGeminiAPI, APIKey: "dummy", HTTPOptions: genai.HTTPOptions{BaseURL: url},
		}))
		var history []*genai.Content
		return func(ctx context.Context, question string, streamed bool) (_ []tool.Result, err error) {
			if question != "" {
				history = append(history, genai.Text(question)...)
			}
			config := &genai.GenerateContentConfig{Tools: adaptertest.Must(geminitool.Tools(d.Definitions(ctx)))}
			geminitool.TrimMedia(history)
			response := new(genai.GenerateContentResponse)
			if streamed {
				for chunk, chunkErr := range client.Models.GenerateContentStream(ctx, "model", history, config) {
					geminitool.Accumulate(response, chunk)
					err = errors.Join(err, chunkErr)
				}
			} else {
				response, err = client.Models.GenerateContent(ctx, "model", history, config)
			}
			if err != nil {
				return nil, err
			}
			outputs, results := geminitool.Dispatch(ctx, d, response.Candidates[0])
			history = slices.Concat(history, geminitool.Turn(response.Candidates[0]), outputs)
			return results, nil
		}
	}})
}

func gather(parts ...string) *genai.Candidate {
	var response genai.GenerateContentResponse
	for _, part := range parts {
		geminitool.Accumulate(&response, adaptertest.Decode[genai.GenerateContentResponse](`{"candidates":[{"content":{"parts":[`+part+`]}}]}`))
	}
	for _, candidate := range []string{`{"finishReason":"STOP"}`, `{}`} {
		geminitool.Accumulate(&response, adaptertest.Decode[genai.GenerateContentResponse](`{"candidates":[`+candidate+`]}`))
	}
	return response.Candidates[0]
}

func TestAccumulateJoinsOnlyUnsignedText(t *testing.T) {
	reply := gather(`{"text":"Hm.","thought":true}`, `{"text":"One "}`, `{"text":"moment."}`, `{"text":"!","thoughtSignature":"c2ln"}`, `{"text":"?"}`)
	assert.JSONEq(t, `[{"role":"model","parts":[{"text":"Hm.","thought":true},{"text":"One moment."},{"text":"!","thoughtSignature":"c2ln"},{"text":"?"}]}]`,
		adaptertest.Encode(geminitool.Turn(reply)))
}

func TestAccumulatePutsArgumentsTogether(t *testing.T) {
	run := func(pieces string) string {
		reply := gather(`{"functionCall":{"name":"echo","willContinue":true}}`, `{"functionCall":{"partialArgs":[`+pieces+`]}}`)
		_, results := geminitool.Dispatch(t.Context(), adaptertest.NewDispatcher(), reply)
		require.Len(t, results, 1)
		return results[0].Text()
	}
	assert.JSONEq(t, `{"a":[{"b":true},2],"c.d":"xy","e":null}`, run(`{"jsonPath":"$.a[0].b","boolValue":true},{"jsonPath":"$.a[1]","numberValue":2},
		{"jsonPath":"$['c.d']","stringValue":"x","willContinue":true},{"jsonPath":"$['c.d']","stringValue":"y"},{"jsonPath":"$.e","nullValue":"NULL_VALUE"}`))
	for _, piece := range []string{
		`{"jsonPath":"$.a","nullValue":null}`, `{"jsonPath":"$.a[9]","numberValue":1}`, `{"jsonPath":"$[0]","numberValue":1}`,
		`{"jsonPath":"$","numberValue":1}`, `{"jsonPath":"$..a","numberValue":1}`,
	} {
		assert.Contains(t, run(piece), "cut off", piece)
	}
}

func TestTrimMedia(t *testing.T) {
	large := []tool.Result{tool.ContentResult(tool.Image("image/png", make([]byte, 7_000_001)))}
	history := slices.Concat(geminitool.Contents(large), geminitool.Contents(large))
	geminitool.TrimMedia(history)
	older, newer := history[0].Parts[0].FunctionResponse, history[1].Parts[0].FunctionResponse
	assert.Equal(t, []int{0, 1}, []int{len(older.Parts), len(newer.Parts)})
	assert.Contains(t, older.Response["removed"], "7000001 bytes, not shown")
}
