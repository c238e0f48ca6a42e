package adktool_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/agent/llmagent"
	"google.golang.org/adk/v2/agent/workflowagents/loopagent"
	"google.golang.org/adk/v2/model"
	"google.golang.org/adk/v2/plugin"
	"google.golang.org/adk/v2/plugin/retryandreflect"
	"google.golang.org/adk/v2/session"
	adk "google.golang.org/adk/v2/tool"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/adapter/adktool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// These tests put the adapter beside other runs, plugins and callbacks.

// meanwhile is a toolset with no tools. It does something once, after the toolsets before it have listed theirs.
type meanwhile struct{ do func() }

func (*meanwhile) Name() string { return "meanwhile" }

func (m *meanwhile) Tools(agent.ReadonlyContext) ([]adk.Tool, error) {
	if do := m.do; do != nil {
		m.do = nil
		do()
	}
	return nil, nil
}

func TestOverlappingRunsSeeTheirOwnTools(t *testing.T) {
	c, during := newChat(t, provider.Gemini), new(meanwhile)
	c.config.Tools = make([]adk.Tool, 0, 100) // As a later append may leave it, ADK's own included.
	c.config.Toolsets = append(c.config.Toolsets, during)
	shop := adaptertest.Must(llmagent.New(c.config))
	shown := func(ctx context.Context) string {
		adaptertest.Must(send(ctx, shop, session.InMemoryService(), hello(), nil))
		return adaptertest.Encode(c.request.Config.Tools)
	}
	alone := shown(t.Context())
	require.NotContains(t, alone, "audit")

	during.do = func() { assert.Contains(t, shown(tool.WithScopes(t.Context(), "finance")), "audit") }
	assert.Equal(t, alone, shown(t.Context()))
	assert.NotContains(t, c.request.Tools, "audit", "ADK's error for an unknown tool lists these names")
}

func TestEachRoundOfALoopListsAfresh(t *testing.T) {
	var scopes []string
	c := newChat(t, provider.Gemini, adktool.WithContext(func(ctx agent.ReadonlyContext) (context.Context, error) {
		defer func() { scopes = []string{"finance"} }()
		return tool.WithScopes(ctx, scopes...), nil
	}))
	loop := adaptertest.Must(loopagent.New(loopagent.Config{
		MaxIterations: 2, AgentConfig: agent.Config{Name: "loop", SubAgents: []agent.Agent{adaptertest.Must(llmagent.New(c.config))}},
	}))
	adaptertest.Must(send(t.Context(), loop, c.sessions, hello(), nil))
	assert.Contains(t, c.request.Tools, "audit")
}

func TestAReplyThatBypassesTheCallbacks(t *testing.T) {
	passOn := adaptertest.Must(plugin.New(plugin.Config{Name: "pass_on",
		AfterModelCallback: func(_ agent.Context, reply *model.LLMResponse, _ error) (*model.LLMResponse, error) {
			return reply, nil
		},
	}))
	for name, bypass := range map[string]func(*chat){
		"a plugin": func(c *chat) { c.plugins = []*plugin.Plugin{passOn} },
		"a cache": func(c *chat) {
			c.config.BeforeModelCallbacks = []llmagent.BeforeModelCallback{func(ctx agent.Context, request *model.LLMRequest) (reply *model.LLMResponse, err error) {
				for chunk := range c.GenerateContent(ctx, request, false) {
					reply = chunk
				}
				return reply, nil
			}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newChat(t, provider.Gemini)
			bypass(c)
			cutOff := calling("clear", `{}`)
			cutOff.FinishReason = genai.FinishReasonMaxTokens
			c.send(hello(), cutOff)
			assert.Contains(t, c.responses()[0].Response["error"], "cut off")

			twins := calling("refund", `{"item_id":1}`)
			twins.Content.Parts = append(twins.Content.Parts, calling("refund", `{"item_id":2}`).Content.Parts...)
			assert.Empty(t, c.send(hello(), twins).Parts, "calls that share an ID do not pause")

			c.send(hello(), calling("buy", `{"item_id":3}`))
			c.send(hello(), calling("purchase", `{"item_id":4}`))
			assert.Equal(t, []string{"bought 1 of 3 for ", "bought 1 of 4 for "}, c.service.Log())
		})
	}
}

func TestACallbackThatDropsTheFinishReason(t *testing.T) {
	c := newChat(t, provider.Gemini)
	c.config.AfterModelCallbacks = append(c.config.AfterModelCallbacks, func(_ agent.Context, reply *model.LLMResponse, _ error) (*model.LLMResponse, error) {
		return &model.LLMResponse{Content: reply.Content}, nil
	})
	cutOff := calling("clear", `{}`)
	cutOff.FinishReason = genai.FinishReasonMaxTokens
	c.send(hello(), cutOff)
	assert.Empty(t, c.service.Log())
}

func TestUndeclaredNamesUnderRetryAndReflect(t *testing.T) {
	for name, options := range map[string][]tool.Option{"listed": nil, "hidden": {tool.OnDemand(nil)}} {
		t.Run(name, func(t *testing.T) {
			c := newChat(t, provider.Gemini)
			c.config, c.plugins = llmagent.Config{Name: "shop", Model: c}, []*plugin.Plugin{retryandreflect.MustNew()}
			require.NoError(t, adktool.AddTools(&c.config, tool.NewDispatcher(fixture.NewTools(c.service), options...), provider.Gemini))
			c.send(hello(), calling("buy", `{"item_id":1}`))
			c.send(c.send(hello(), calling("pay_back", `{"item_id":2}`)))
			assert.Equal(t, []string{"bought 1 of 1 for ", "refunded 1 of 2 for "}, c.service.Log())
			assert.NotContains(t, adaptertest.Encode(c.request.Config.Tools), "pay_back")
		})
	}
}

func TestAnAliasYieldsToAToolOfThatName(t *testing.T) {
	c := newChat(t, provider.Gemini)
	other := adaptertest.Must(tool.Dynamic(tool.Definition{Name: "pay_back", NeedsApproval: true}, func(context.Context, []byte) (tool.Result, error) {
		return tool.TextResult("The other ran."), nil
	}))
	for _, order := range [][]tool.Set{{other, fixture.NewTools(c.service)}, {fixture.NewTools(c.service), other}} {
		c.config, c.sessions = llmagent.Config{Name: "shop", Model: c}, session.InMemoryService()
		for _, set := range order {
			require.NoError(t, adktool.AddTools(&c.config, tool.NewDispatcher(set), provider.Gemini))
		}
		c.send(c.send(hello(), calling("pay_back", `{"item_id":1}`)))
		assert.Equal(t, "The other ran.", c.responses()[0].Response["output"])
	}
}

func TestOptionalStaysOptionalOnResponses(t *testing.T) {
	c := newChat(t, provider.Responses)
	c.send(hello(), calling("buy", `{"item_id":7,"count":null}`))
	assert.Equal(t, []string{"bought 1 of 7 for "}, c.service.Log())
	buy := c.request.Tools["buy"].(interface {
		Declaration() *genai.FunctionDeclaration
	}).Declaration()
	assert.Regexp(t, `"count":\{"anyOf":\[.*?\{"type":"null"\}\]`, adaptertest.Encode(buy.ParametersJsonSchema))
}
