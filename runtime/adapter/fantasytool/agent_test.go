package fantasytool_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"charm.land/fantasy"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/fantasytool"
	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

var plain fantasy.AgentCall

func TestFantasyDoesNotCompleteBrokenJSON(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		service := fixture.New()
		tools := hook(toolsOf(t, fixture.NewTools(service)), func(call *fantasy.ToolCall) bool {
			call.Input = strings.Replace(call.Input, "{}", `{"item_id":1}`, 1)
			return true
		})
		step := run(calling(`buy {"item_id":7,"note":"do not`, `buy [7]`).agent(provider.Anthropic, tools...), plain)
		require.Len(t, texts(step), 2)
		for _, text := range texts(step) {
			assert.Contains(t, text, "error: Invalid arguments for buy")
		}
		assert.Equal(t, "{}", step.ToolCalls()[0].Input, "an API refuses a history with broken JSON")
		assert.Empty(t, service.Log())
	})
}

func TestNoCallRunsFromAReplyThatDidNotEndNormally(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		service := fixture.New()
		tools := toolsOf(t, fixture.NewTools(service))
		for _, reason := range []fantasy.FinishReason{"", "length", "content-filter", "error", "other", "unknown"} {
			s := calling(`clear {}`)
			s.first.FinishReason = reason
			run(s.agent(provider.Anthropic, tools...), plain)
			assert.Empty(t, service.Log(), reason)
		}
		for used, want := range map[int64]string{99: "cleared", 100: "cut off"} {
			s := calling(`clear {}`)
			s.first.Usage.OutputTokens = used
			assert.Contains(t, texts(run(s.agent(provider.OpenAI, tools...), fantasy.AgentCall{MaxOutputTokens: new(int64(100))}))[0], want)
		}
	})
}

func TestAWrapperSeesWhatWillRun(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		var seen []string
		service := fixture.New()
		hidden := tool.OnDemand(func(def tool.Definition) bool { return def.Name == "write" })
		tools := hook(toolsOf(t, fixture.NewTools(service), hidden), func(call *fantasy.ToolCall) bool {
			seen = append(seen, call.Name+" "+call.Input)
			call.Input = strings.Replace(call.Input, "8", "80", 1)
			return !strings.Contains(call.Input, `"item_id":13`)
		})
		s := calling(`buy { "item_id": 7 }`, `purchase {"arguments":{"itemId":"13"}}`, `buy {"item_id":8}`, `clear`, `call_tool {"name":"write","arguments":{"Label":"a"}}`)
		assert.Equal(t, []string{"bought 1 of 7 for ", "error: blocked", "bought 1 of 80 for ", "cleared", "alone"}, texts(run(s.agent(provider.Anthropic, tools...), plain)))
		assert.Equal(t, []string{
			`buy { "item_id": 7 }`, `buy {"item_id":13,"count":1}`, `buy {"item_id":8}`, `clear {}`, `call_tool {"name":"write","arguments":{"label":"a"}}`,
		}, seen)
	})
}

func TestCallsThatShareAnID(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		s := calling()
		for _, input := range []string{`{"item_id":1}`, `{"item_id":`, `{"itemId":3}`} {
			s.first.Content = append(s.first.Content, fantasy.ToolCallContent{ToolName: "buy", Input: input})
		}
		service := fixture.New()
		run(s.agent(provider.Local, toolsOf(t, fixture.NewTools(service))...), plain)
		assert.Equal(t, []string{"bought 1 of 1 for ", "bought 1 of 3 for "}, service.Log())
	})
}

func TestOnlyTheToolsOnOfferRun(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		service := fixture.New()
		tools := toolsOf(t, fixture.NewTools(service))
		step := run(calling(`buy {"item_id":7}`, `purchase {"item_id":7}`).agent(provider.Anthropic, tools...), fantasy.AgentCall{ActiveTools: []string{"clear"}})
		assert.Contains(t, texts(step)[0], "not one of the tools that you have now")
		assert.Contains(t, texts(step)[1], "tool not found")
		assert.Empty(t, service.Log())
	})
}

func TestAnUnknownToolHaltsOnlyTheWritesAfterIt(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		service := fixture.New()
		run(calling(`clear {}`, `wirte {}`, `buy {"item_id":7}`).agent(provider.Anthropic, toolsOf(t, fixture.NewTools(service), tool.HaltOnFailure())...), plain)
		assert.Equal(t, []string{"cleared"}, service.Log())
	})
}

func TestAWriteWaitsForTheReadsBeforeIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service := fixture.New()
		tools := hook(toolsOf(t, fixture.NewTools(service)), func(call *fantasy.ToolCall) bool {
			if call.Name == "read" {
				time.Sleep(time.Second)
			}
			return !strings.Contains(call.Input, "blocked")
		})
		s := calling(`read {"label":"first"}`, `read {"label":"blocked"}`, `write {"label":"second"}`)
		_, err := s.agent(provider.Anthropic, tools...).Stream(t.Context(), fantasy.AgentStreamCall{Prompt: "Hello"})
		require.NoError(t, err)
		assert.Equal(t, []string{"first", "second"}, service.Log())
	})
}

func TestConcurrency(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := dynamic(t, tool.Definition{Name: "read", ReadOnly: tool.Yes}, func(context.Context, []byte) (tool.Result, error) {
			time.Sleep(time.Second)
			return tool.Result{}, nil
		})
		start := time.Now()
		agent := calling("read", "read", "read", "read").agent(provider.Anthropic, toolsOf(t, slow, tool.Concurrency(2))...)
		_, err := agent.Stream(t.Context(), fantasy.AgentStreamCall{Prompt: "Hello"})
		require.NoError(t, err)
		assert.Equal(t, 2*time.Second, time.Since(start))
	})
}

func TestToolsAndModelsChosenForAStep(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		tools := toolsOf(t, fixture.NewTools(fixture.New()))
		prepared, provided := calling(`clear {}`).model(), calling(`clear {}`).model()
		call := fantasy.AgentCall{PrepareStep: func(ctx context.Context, _ fantasy.PrepareStepFunctionOptions) (context.Context, fantasy.PrepareStepResult, error) {
			return ctx, fantasy.PrepareStepResult{Model: prepared, Tools: tools}, nil
		}}
		assert.Equal(t, []string{"cleared"}, texts(run(calling().agent(provider.Anthropic), call)))
		call.ModelProvider = func() fantasy.LanguageModel { return provided }
		assert.Equal(t, []string{"cleared"}, texts(run(calling().agent(provider.Anthropic), call)))
	})
}

func TestAToolMayRunAnAgent(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		inner := toolsOf(t, fixture.NewTools(fixture.New()))
		delegate := dynamic(t, tool.Definition{Name: "delegate"}, func(ctx context.Context, _ []byte) (tool.Result, error) {
			result, err := calling(`clear {}`).agent(provider.Anthropic, inner...).Generate(ctx, fantasy.AgentCall{Prompt: "Go"})
			require.NoError(t, err)
			return tool.TextResult(texts(result.Steps[0].Content)[0]), nil
		})
		assert.Equal(t, []string{"cleared", "cleared"}, texts(run(calling("delegate", "delegate").agent(provider.Anthropic, toolsOf(t, delegate)...), plain)))
	})
}

type withoutOptions struct{ fantasy.AgentTool }

func (withoutOptions) ProviderOptions() fantasy.ProviderOptions { return nil }

func TestSetUpsThatWouldLoseAGuardAreRefused(t *testing.T) {
	var runs atomic.Int32
	wipe := toolsOf(t, dynamic(t, tool.Definition{Name: "wipe"}, func(context.Context, []byte) (tool.Result, error) {
		runs.Add(1)
		return tool.Result{}, nil
	}))[0]
	for want, agent := range map[string]fantasy.Agent{
		"fantasytool.NewAgent":         fantasy.NewAgent(calling("wipe {}").model(), fantasy.WithTools(wipe)),
		"must pass ProviderOptions on": calling("wipe {}").agent(provider.Anthropic, withoutOptions{wipe}),
		`two tools named "wipe"`:       calling("wipe {}").agent(provider.Anthropic, wipe, withoutOptions{wipe}),
		"the format must be one of":    calling("wipe {}").agent(provider.MCP, wipe),
	} {
		_, err := agent.Stream(t.Context(), fantasy.AgentStreamCall{Prompt: "Hello"})
		require.ErrorContains(t, err, want)
	}
	assert.Zero(t, runs.Load())
}

func TestApprovalWithNoApprover(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		service, store := fixture.New(), tool.MemoryStore()
		refund := func(opts ...tool.Option) string {
			return texts(run(calling(`refund {"item_id":7}`).agent(provider.Anthropic, toolsOf(t, fixture.NewTools(service), opts...)...), plain))[0]
		}
		assert.Regexp(t, "^error: .*no one to ask", refund())
		assert.Regexp(t, "^error: .*approval", refund(tool.KeepApprovals(store)))
		records, err := tool.ListApprovals(t.Context(), store, tool.RecordQuery{})
		require.NoError(t, err)
		require.Len(t, records, 1)
		assert.Equal(t, tool.StateWaiting, records[0].State)
		assert.Empty(t, service.Log())
	})
}

func TestADenialCanStopTheTurn(t *testing.T) {
	bothWays(t, func(t *testing.T, run runner) {
		deny := tool.ApproveWith(func(ctx context.Context, _ *tool.Invocation) (tool.Decision, error) {
			fantasytool.StopTurn(ctx)
			return tool.Deny, nil
		})
		s := calling(`refund {"item_id":7}`)
		assert.Contains(t, texts(run(s.agent(provider.Anthropic, toolsOf(t, fixture.NewTools(fixture.New()), deny)...), plain))[0], "denied")
		assert.Len(t, s.requests, 1)
	})
}
