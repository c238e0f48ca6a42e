package fantasytool_test

import (
	"context"
	"strconv"
	"strings"
	"testing"

	"charm.land/fantasy"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/fantasytool"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

type object = map[string]any

type model struct {
	fantasy.LanguageModel
	reply func(context.Context, fantasy.Call) (*fantasy.Response, error)
}

func (m model) Generate(ctx context.Context, call fantasy.Call) (*fantasy.Response, error) {
	return m.reply(ctx, call)
}

// Stream has no finish part if the reply has no reason.
func (m model) Stream(ctx context.Context, call fantasy.Call) (fantasy.StreamResponse, error) {
	response, err := m.reply(ctx, call)
	return func(yield func(fantasy.StreamPart) bool) {
		for _, c := range response.Content.ToolCalls() {
			if !yield(fantasy.StreamPart{Type: fantasy.StreamPartTypeToolCall, ID: c.ToolCallID, ToolCallName: c.ToolName, ToolCallInput: c.Input}) {
				return
			}
		}
		if response.FinishReason != "" {
			yield(fantasy.StreamPart{Type: fantasy.StreamPartTypeFinish, FinishReason: response.FinishReason, Usage: response.Usage})
		}
	}, err
}

// script is a model that makes its calls, and then stops.
type script struct {
	first    fantasy.Response
	requests []fantasy.Call
}

// calling takes each call as a name, a space and its input.
func calling(calls ...string) *script {
	s := &script{first: fantasy.Response{FinishReason: fantasy.FinishReasonToolCalls}}
	for i, call := range calls {
		name, input, _ := strings.Cut(call, " ")
		s.first.Content = append(s.first.Content, fantasy.ToolCallContent{ToolCallID: "call_" + strconv.Itoa(i+1), ToolName: name, Input: input})
	}
	return s
}

func (s *script) model() model {
	return model{reply: func(_ context.Context, call fantasy.Call) (*fantasy.Response, error) {
		if s.requests = append(s.requests, call); len(s.requests) == 1 {
			return &s.first, nil
		}
		return &fantasy.Response{FinishReason: fantasy.FinishReasonStop}, nil
	}}
}

func (s *script) agent(format provider.Format, tools ...fantasy.AgentTool) fantasy.Agent {
	return fantasytool.NewAgent(s.model(), format, fantasy.WithTools(tools...))
}

// runner runs an agent, and returns the content of its first step.
type runner func(fantasy.Agent, fantasy.AgentCall) fantasy.ResponseContent

// bothWays runs a test with Generate and with Stream.
func bothWays(t *testing.T, test func(*testing.T, runner)) {
	for _, way := range []string{"Generate", "Stream"} {
		t.Run(way, func(t *testing.T) {
			test(t, func(agent fantasy.Agent, call fantasy.AgentCall) fantasy.ResponseContent {
				t.Helper()
				var (
					result *fantasy.AgentResult
					err    error
				)
				if call.Prompt = "Hello"; way == "Generate" {
					result, err = agent.Generate(t.Context(), call)
				} else {
					result, err = agent.Stream(t.Context(), fantasy.AgentStreamCall{Prompt: call.Prompt, MaxOutputTokens: call.MaxOutputTokens,
						ActiveTools: call.ActiveTools, PrepareStep: call.PrepareStep, ModelProvider: call.ModelProvider})
				}
				require.NoError(t, err)
				return result.Steps[0].Content
			})
		})
	}
}

// texts returns each result, with "error: " before an error.
func texts(step fantasy.ResponseContent) (all []string) {
	for _, result := range step.ToolResults() {
		switch output := result.Result.(type) {
		case fantasy.ToolResultOutputContentText:
			all = append(all, output.Text)
		case fantasy.ToolResultOutputContentError:
			all = append(all, "error: "+output.Error.Error())
		case fantasy.ToolResultOutputContentMedia:
			all = append(all, output.MediaType+": "+output.Text)
		}
	}
	return all
}

func dynamic(t *testing.T, def tool.Definition, run func(context.Context, []byte) (tool.Result, error)) tool.Set {
	t.Helper()
	set, err := tool.Dynamic(def, run)
	require.NoError(t, err)
	return set
}

func toolsOf(t *testing.T, set tool.Set, opts ...tool.Option) []fantasy.AgentTool {
	return fantasytool.Tools(t.Context(), tool.NewDispatcher(set, opts...))
}

// hooked is a wrapper such as an application puts around every tool.
type hooked struct {
	fantasy.AgentTool
	before func(*fantasy.ToolCall) (allowed bool)
}

func (h hooked) Run(ctx context.Context, call fantasy.ToolCall) (fantasy.ToolResponse, error) {
	if !h.before(&call) {
		return fantasy.NewTextErrorResponse("blocked"), nil
	}
	return h.AgentTool.Run(ctx, call)
}

func hook(tools []fantasy.AgentTool, before func(*fantasy.ToolCall) bool) (wrapped []fantasy.AgentTool) {
	for _, t := range tools {
		wrapped = append(wrapped, hooked{t, before})
	}
	return wrapped
}
