package bedrocktool_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/bedrocktool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/faultymodel"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestAConversationAlwaysGoesOn(t *testing.T) {
	faultymodel.Run(t, faultymodel.Agent{Format: "bedrock-strict", Streams: true, Start: func(url string, d *tool.Dispatcher) faultymodel.Step {
		client, input := newClient(url), &bedrockruntime.ConverseInput{ModelId: new("model")}
		return func(ctx context.Context, text string, streamed bool) (_ []tool.Result, err error) {
			if text != "" {
				input.Messages = append(input.Messages, question("", text).Messages...)
			}
			defs := d.Definitions(ctx)
			if len(input.Messages)%5 == 0 { // The caller has lost their scopes.
				defs = nil
			}
			input.ToolConfig = adaptertest.Must(bedrocktool.StrictTools(provider.AtLeastOne(defs)))
			bedrocktool.TrimMedia(input.Messages)
			var reply *bedrockruntime.ConverseOutput
			if streamed {
				reply, err = gather(ctx, client, &bedrockruntime.ConverseStreamInput{ModelId: input.ModelId, Messages: input.Messages, ToolConfig: input.ToolConfig})
			} else {
				reply, err = client.Converse(ctx, input)
			}
			if err != nil {
				return nil, err
			}
			outputs, results := bedrocktool.Dispatch(ctx, d, reply)
			input.Messages = slices.Concat(input.Messages, bedrocktool.Turn(reply), outputs)
			return results, nil
		}
	}})
}

func TestAccumulateKeepsEveryKindOfBlock(t *testing.T) {
	var reply bedrockruntime.ConverseOutput
	start := func(index int32, start types.ContentBlockStart) error {
		return bedrocktool.Accumulate(&reply, &types.ConverseStreamOutputMemberContentBlockStart{Value: types.ContentBlockStartEvent{ContentBlockIndex: &index, Start: start}})
	}
	add := func(index int32, delta types.ContentBlockDelta) error {
		return bedrocktool.Accumulate(&reply, &types.ConverseStreamOutputMemberContentBlockDelta{Value: types.ContentBlockDeltaEvent{ContentBlockIndex: &index, Delta: delta}})
	}
	pixels := &types.ContentBlockDeltaMemberImage{Value: types.ImageBlockDelta{Source: &types.ImageSourceMemberBytes{Value: []byte("abc")}}}
	require.NoError(t, errors.Join(
		add(0, &types.ContentBlockDeltaMemberReasoningContent{Value: &types.ReasoningContentBlockDeltaMemberRedactedContent{Value: []byte("abc")}}),
		start(1, &types.ContentBlockStartMemberToolUse{Value: types.ToolUseBlockStart{ToolUseId: new("s"), Name: new("web"), Type: "server_tool_use"}}),
		start(2, &types.ContentBlockStartMemberToolResult{Value: types.ToolResultBlockStart{ToolUseId: new("s")}}),
		add(2, &types.ContentBlockDeltaMemberToolResult{Value: []types.ToolResultBlockDelta{&types.ToolResultBlockDeltaMemberText{Value: "Found."}}}),
		add(3, &types.ContentBlockDeltaMemberText{Value: "It is "}),
		add(3, &types.ContentBlockDeltaMemberCitation{Value: types.CitationsDelta{Title: new("Tea")}}),
		add(3, &types.ContentBlockDeltaMemberText{Value: "green."}),
		start(4, &types.ContentBlockStartMemberImage{Value: types.ImageBlockStart{Format: "png"}}), add(4, pixels), add(4, pixels),
	))
	assert.ErrorContains(t, add(5, &types.ContentBlockDeltaMemberToolUse{}), "block 5")

	url, requests := adaptertest.Serve(t, path, message("end_turn", ``))
	adaptertest.Must(newClient(url).Converse(t.Context(), &bedrockruntime.ConverseInput{ModelId: new("model"), Messages: bedrocktool.Turn(&reply)}))
	assert.JSONEq(t, `[{"role":"assistant","content":[{"reasoningContent":{"redactedContent":"YWJj"}},
		{"toolUse":{"toolUseId":"s","name":"web","type":"server_tool_use","input":{}}},{"toolResult":{"toolUseId":"s","content":[{"text":"Found."}]}},
		{"citationsContent":{"content":[{"text":"It is green."}],"citations":[{"title":"Tea"}]}},
		{"image":{"format":"png","source":{"bytes":"YWJjYWJj"}}}]}]`, string(requests()[0]["messages"]))
}

func TestStrictTools(t *testing.T) {
	spec := adaptertest.Must(bedrocktool.StrictTools([]tool.Definition{adaptertest.Echo})).Tools[0].(*types.ToolMemberToolSpec).Value
	assert.Equal(t, new(true), spec.Strict)
	_, err := bedrocktool.StrictTools([]tool.Definition{adaptertest.Labels})
	assert.ErrorContains(t, err, "cannot express a map")
}
