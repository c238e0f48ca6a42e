package geminitool_test

import (
	"context"
	"slices"
	"testing"

	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/adapter/geminitool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
)

func TestConformance(t *testing.T) {
	adapter := conformance.Adapter{Column: "Gemini", Format: provider.Gemini,
		Converse: func(ctx context.Context, _ *testing.T, c *conformance.Conversation) error {
			client := adaptertest.Must(genai.NewClient(ctx, &genai.ClientConfig{
				Backend: genai.BackendGeminiAPI, APIKey: "dummy", HTTPOptions: genai.HTTPOptions{BaseURL: c.URL},
			}))
			config := &genai.GenerateContentConfig{Tools: adaptertest.Must(geminitool.Tools(c.Dispatcher.Definitions(ctx)))}
			history := genai.Text("Hello")
			response, err := client.Models.GenerateContent(ctx, "model", history, config)
			if err != nil {
				return err
			}
			reply := response.Candidates[0]
			_, results := geminitool.Dispatch(ctx, c.Dispatcher, reply)
			history = slices.Concat(history, geminitool.Turn(reply), geminitool.Contents(c.Settle(ctx, results)))
			_, err = client.Models.GenerateContent(ctx, "model", history, config)
			return err
		},
	}
	conformance.RunAll(t, adapter)
	conformance.Agree(t, adapter)
}
