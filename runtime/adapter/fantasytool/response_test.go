package fantasytool_test

import (
	"context"
	"errors"
	"testing"

	"charm.land/fantasy"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/fantasytool"
	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestEachFormatGetsWhatItsProviderTakes(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		for format, want := range map[provider.Format][3]string{
			provider.Anthropic: {"^image/png: Sales are up", "^error: fail failed", "^bought"},
			provider.OpenAI:    {"^image/png: Sales are up", "^error: Error: fail failed", "^bought"},
			provider.Gemini:    {"^Sales are up(?s:.*)image/png.*not shown", "^error: Error: fail failed", "^error: (?s:.*)as a string"},
		} {
			s := calling(`report {}`, `fail {}`, `buy {"item_id":9007199254740992}`)
			for i, text := range texts(run(s.agent(format, toolsOf(t, fixture.NewTools(fixture.New()))...), plain)) {
				assert.Regexp(t, want[i], text, format)
			}
		}
	})
}

func TestSeveralClientPartsAreAnArray(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		set := dynamic(t, tool.Definition{Name: "get"}, func(context.Context, []byte) (tool.Result, error) {
			return tool.TextResult("Made.").WithClientContent(tool.Text("a"), tool.Image("image/png", []byte("png"))), nil
		})
		step := run(calling("get").agent(provider.Anthropic, toolsOf(t, set)...), plain)
		assert.Equal(t, []string{"Made."}, texts(step))
		assert.Regexp(t, `^\[\{"Kind":"text","Text":"a".*"Data":"cG5n"\}\]$`, step.ToolResults()[0].ClientMetadata)
	})
}

type editParams struct {
	Path string `json:"path" description:"The file."`
}

func editing(response fantasy.ToolResponse, err error, got *fantasy.ToolCall) fantasy.AgentTool {
	return fantasy.NewAgentTool("edit", "Edits a file.", func(_ context.Context, _ editParams, call fantasy.ToolCall) (fantasy.ToolResponse, error) {
		*got = call
		return response, err
	})
}

func TestAnImportedToolIsUnchanged(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		for name, response := range map[string]fantasy.ToolResponse{
			"text":     fantasy.NewTextResponse("Edited."),
			"metadata": fantasy.WithResponseMetadata(fantasy.NewTextResponse("Edited."), object{"id": int64(1<<53 + 1)}),
			"not JSON": {Type: "text", Content: "Edited.", Metadata: "a diff", StopTurn: true},
			"image":    fantasy.NewImageResponse([]byte("png"), "image/png"),
			"error":    fantasy.NewTextErrorResponse("file not found"),
			"denial":   {Type: "text", Content: "User denied permission", IsError: true, StopTurn: true, Metadata: `{"diff":"+a"}`},
		} {
			var direct, through fantasy.ToolCall
			set, err := fantasytool.Import(editing(response, nil, &through))
			require.NoError(t, err)
			before, after := calling(`edit {"path":"a"}`), calling(`edit {"path":"a"}`)
			want := run(fantasy.NewAgent(before.model(), fantasy.WithTools(editing(response, nil, &direct))), plain)
			assert.Equal(t, want, run(after.agent(provider.Anthropic, toolsOf(t, set, tool.MaskErrors())...), plain), name)
			assert.Equal(t, direct, through, name)
			assert.Len(t, after.requests, len(before.requests), name)
			assert.Equal(t, before.requests[0].Tools[0].(fantasy.FunctionTool).InputSchema, after.requests[0].Tools[0].(fantasy.FunctionTool).InputSchema)
		}
	})
}

func TestRunEndsTheRunOnlyOnAGoError(t *testing.T) {
	broken := errors.New("the disk is full")
	var ids []string
	failing := func(times int, opts ...tool.Option) (*script, error) {
		set := dynamic(t, tool.Definition{Name: "edit"}, func(ctx context.Context, _ []byte) (tool.Result, error) {
			content, err := fantasytool.Run(ctx, "a.go", func(_ context.Context, path string, call fantasy.ToolCall) (fantasy.ToolResponse, error) {
				if ids, times = append(ids, call.ID), times-1; times >= 0 {
					return fantasy.ToolResponse{}, broken
				}
				return fantasy.NewTextErrorResponse("not found: " + path), nil
			})
			return tool.ContentResult(content...), err
		})
		s := calling("edit {}")
		_, err := s.agent(provider.Anthropic, toolsOf(t, set, opts...)...).Stream(t.Context(), fantasy.AgentStreamCall{Prompt: "Hello"})
		return s, err
	}
	s, err := failing(0)
	require.NoError(t, err)
	assert.Len(t, s.requests, 2)
	assert.Equal(t, []string{"call_1"}, ids)

	s, err = failing(1, tool.MaskErrors())
	require.ErrorIs(t, err, broken)
	assert.NotContains(t, err.Error(), "disk")
	assert.Len(t, s.requests, 1)

	s, err = failing(1, tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		next(ctx)
		return next(ctx)
	}))
	require.NoError(t, err)
	assert.Len(t, s.requests, 2)
}

func TestImportFailures(t *testing.T) {
	var got fantasy.ToolCall
	broken := errors.New("the disk is full")
	set, err := fantasytool.Import(editing(fantasy.ToolResponse{}, broken, &got))
	require.NoError(t, err)
	d := tool.NewDispatcher(set)

	result := d.Dispatch(t.Context(), tool.Call{Name: "edit", Arguments: []byte(`{}`)})
	assert.Equal(t, tool.KindInvalidArguments, result.Err.Kind)
	assert.Contains(t, result.Text(), "/path: ")
	assert.Zero(t, got)

	require.ErrorIs(t, d.Dispatch(t.Context(), tool.Call{ID: "7", Name: "edit", Arguments: []byte(`{"path":"a"}`)}).Err, broken)
	assert.Equal(t, "7", got.ID)

	_, err = fantasytool.Import(fantasytool.Tools(t.Context(), d)...)
	require.ErrorContains(t, err, "tool.Join")
}
