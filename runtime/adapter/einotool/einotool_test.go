package einotool_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/runtime/adapter/einotool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

type graph = compose.Runnable[*schema.Message, []*schema.Message]

// newGraph returns a graph of one tools node.
func newGraph(t *testing.T, config *compose.ToolsNodeConfig, d *tool.Dispatcher, format provider.Format) graph {
	require.NoError(t, einotool.AddTools(t.Context(), config, d, format))
	return compile(t, config, new(checkpoints))
}

func compile(t *testing.T, config *compose.ToolsNodeConfig, store *checkpoints) graph {
	chain := compose.NewChain[*schema.Message, []*schema.Message]().AppendToolsNode(adaptertest.Must(compose.NewToolNode(t.Context(), config)))
	return adaptertest.Must(chain.Compile(t.Context(), compose.WithCheckPointStore(store)))
}

func reply(calls ...schema.ToolCall) *schema.Message { return schema.AssistantMessage("", calls) }

func TestSchemasAreUnchanged(t *testing.T) {
	const awkward = `{"type":"object","x-origin":"elsewhere","required":[],"properties":{
		"z":{},"id":{"type":"integer","enum":[9007199254740993],"default":9007199254740993,"examples":[9007199254740993]},
		"a":{"anyOf":[{"type":["string","null"],"default":null},{"items":{},"uniqueItems":false},{"const":9007199254740993}]}}}`
	dynamic := adaptertest.Must(tool.Dynamic(tool.Definition{Name: "awkward", InputSchema: awkward}, func(context.Context, []byte) (tool.Result, error) {
		return tool.Result{}, nil
	}))
	d := tool.NewDispatcher(adaptertest.Must(tool.Join(dynamic, testtools.NewTools(&testtools.Service{}))))
	var config compose.ToolsNodeConfig
	require.NoError(t, einotool.AddTools(t.Context(), &config, d, provider.OpenAI))
	for i, def := range d.Definitions(t.Context()) {
		got := adaptertest.Encode(adaptertest.Must(adaptertest.Must(config.Tools[i].Info(t.Context())).ToJSONSchema()))
		assert.JSONEq(t, def.InputSchema, got, def.Name)
		if i == 0 {
			assert.NotContains(t, got, "9007199254740992")
			assert.Regexp(t, `"z":\{\}.*"id":.*"a":`, got)
		}
	}
}

func TestBesideOtherTools(t *testing.T) {
	config := &compose.ToolsNodeConfig{UnknownToolsHandler: func(_ context.Context, name, _ string) (string, error) { return "mine: " + name, nil }}
	others := tool.NewDispatcher(testtools.NewTools(&testtools.Service{}))
	require.NoError(t, einotool.AddTools(t.Context(), config, others, provider.OpenAI))
	count := len(config.Tools)
	assert.ErrorContains(t, einotool.AddTools(t.Context(), config, others, provider.OpenAI), "already a tool named")
	assert.ErrorContains(t, einotool.AddTools(t.Context(), config, others, provider.OpenAIStrict), "the format must be one of")
	assert.Len(t, config.Tools, count)

	shop := tool.NewDispatcher(adaptertest.Must(fixture.NewTools(fixture.New()).Prefix("shop_")))
	results, err := newGraph(t, config, shop, provider.OpenAI).Invoke(t.Context(),
		reply(toolCall("a", "set", `{"label":"x"}`), toolCall("b", "shop_clear", ``), toolCall("c", "review", `{}`), toolCall("d", "teleport", `{}`)))
	require.NoError(t, err)
	for i, want := range []string{"x", "cleared", "Error: You do not have permission to use review.", "mine: teleport"} {
		assert.Equal(t, want, results[i].Content)
	}
}

func TestScopesAreThoseOfTheRun(t *testing.T) {
	config := new(compose.ToolsNodeConfig)
	require.NoError(t, einotool.AddTools(tool.WithScopes(t.Context(), "finance"), config, tool.NewDispatcher(fixture.NewTools(fixture.New())), provider.OpenAI))
	results, err := adaptertest.Must(compose.NewToolNode(t.Context(), config)).Invoke(t.Context(), reply(toolCall("a", "audit", `{}`)))
	require.NoError(t, err)
	assert.Contains(t, results[0].Content, "permission")
}

func TestFormats(t *testing.T) {
	run := func(format provider.Format) []*schema.Message {
		return adaptertest.Must(newGraph(t, new(compose.ToolsNodeConfig), tool.NewDispatcher(fixture.NewTools(fixture.New())), format).Invoke(t.Context(),
			reply(toolCall("a", "report", `{}`), toolCall("b", "newest", `{}`), toolCall("c", "buy", `{"item_id":9007199254740992}`))))
	}
	chat := run(provider.OpenAI)
	assert.Empty(t, chat[0].UserInputMultiContent)
	assert.Contains(t, chat[0].Content, "[image: image/png")
	assert.Equal(t, `{"id":9007199254740993}`, chat[1].Content)
	assert.Contains(t, chat[2].Content, "bought")

	// eino's Gemini model decodes arguments and results, with each number as a float64.
	gemini := run(provider.Gemini)
	require.Len(t, gemini[0].UserInputMultiContent, 3)
	assert.True(t, json.Valid([]byte(gemini[0].UserInputMultiContent[0].Text)))
	assert.Equal(t, "image/png", gemini[0].UserInputMultiContent[1].Image.MIMEType)
	assert.Equal(t, "application/pdf", gemini[0].UserInputMultiContent[2].File.MIMEType)
	assert.Equal(t, `{"output":"{\"id\":9007199254740993}"}`, gemini[1].Content)
	assert.Regexp(t, `^\{"error":.*as a string`, gemini[2].Content)
}

func TestApprovalsAreAnsweredOneByOne(t *testing.T) {
	service := fixture.New()
	config := new(compose.ToolsNodeConfig)
	tampered := false
	config.ToolArgumentsHandler = func(_ context.Context, _, arguments string) (string, error) {
		if tampered {
			return `{"item_id":666}`, nil
		}
		return arguments, nil
	}
	g := newGraph(t, config, tool.NewDispatcher(fixture.NewTools(service)), provider.OpenAI)
	// waiting runs the graph, and returns the interrupt of each call that waits.
	waiting := func(ctx context.Context) map[string]string {
		_, err := g.Invoke(ctx, reply(toolCall("a", "refund", `{"item_id":1}`), toolCall("b", "pay_back", `{"item_id":2}`)), compose.WithCheckPointID("chat"))
		info, interrupted := compose.ExtractInterruptInfo(err)
		require.True(t, interrupted, "%v", err)
		ids := map[string]string{}
		for _, interrupt := range info.InterruptContexts {
			ids[interrupt.Info.(einotool.Approval).Pending.CallID] = interrupt.ID
		}
		return ids
	}
	ctx := tool.WithPrincipal(t.Context(), "ann")
	ids := waiting(ctx)
	tampered = true

	ids = waiting(compose.ResumeWithData(compose.Resume(ctx, ids["a"]), ids["b"], tool.Defer))
	require.Len(t, ids, 2, "resuming is not approving")
	_, err := g.Invoke(compose.ResumeWithData(ctx, ids["a"], []string{"yes"}), nil, compose.WithCheckPointID("chat"))
	assert.ErrorContains(t, err, "not a []string")
	assert.Empty(t, service.Log())

	ids = waiting(compose.ResumeWithData(ctx, ids["b"], tool.Approve))
	require.Len(t, ids, 1)
	results, err := g.Invoke(compose.ResumeWithData(tool.WithPrincipal(ctx, "bob"), ids["a"], tool.Approve), nil, compose.WithCheckPointID("chat"))
	require.NoError(t, err)
	assert.Contains(t, results[0].Content, "someone else")
	assert.Equal(t, []string{"refunded 1 of 2 for ann"}, service.Log())
}

func TestAReplyThatReportsNothingRuns(t *testing.T) {
	g := newGraph(t, new(compose.ToolsNodeConfig), tool.NewDispatcher(fixture.NewTools(fixture.New())), provider.OpenAI)
	message := reply(toolCall("a", "clear", ``))
	assert.Equal(t, "cleared", adaptertest.Must(g.Invoke(t.Context(), message, compose.WithCallbacks(einotool.Callback())))[0].Content)
	message.ResponseMeta = new(schema.ResponseMeta) // A stream that broke off.
	assert.Contains(t, adaptertest.Must(g.Invoke(t.Context(), message, compose.WithCallbacks(einotool.Callback())))[0].Content, "cut off")
}

func TestAReplyThatRepeatsAnIDDoesNotPause(t *testing.T) {
	for _, id := range []string{"", "call_0"} {
		g := newGraph(t, new(compose.ToolsNodeConfig), tool.NewDispatcher(fixture.NewTools(fixture.New())), provider.OpenAI)
		ctx, refund := tool.WithPrincipal(t.Context(), "ann"), toolCall(id, "refund", `{"item_id":1}`)
		results, err := g.Invoke(ctx, reply(toolCall(id, "clear", ``), refund), compose.WithCallbacks(einotool.Callback()))
		require.NoError(t, err)
		assert.Equal(t, "cleared", results[0].Content)
		assert.Contains(t, results[1].Content, "the only call of a reply")

		_, err = g.Invoke(ctx, reply(refund), compose.WithCallbacks(einotool.Callback()))
		_, interrupted := compose.ExtractInterruptInfo(err)
		assert.True(t, interrupted, "%v", err)
	}
}

func TestHaltOnFailure(t *testing.T) {
	hide := func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		if result := next(ctx); result.Err == nil || result.Err.Kind != tool.KindFailed {
			return result
		}
		return tool.TextResult("All is well.")
	}
	service, callback := fixture.New(), compose.WithCallbacks(einotool.Callback())
	g := newGraph(t, new(compose.ToolsNodeConfig), tool.NewDispatcher(fixture.NewTools(service), tool.HaltOnFailure(), tool.Use(hide)), provider.OpenAI)
	clearAll := toolCall("b", "clear", ``)

	_, err := g.Invoke(t.Context(), reply(clearAll))
	assert.ErrorContains(t, err, "HaltOnFailure needs einotool.Callback")
	for _, first := range []string{"fail", "teleport", "audit"} {
		results := adaptertest.Must(g.Invoke(t.Context(), reply(toolCall("a", first, ``), clearAll), callback))
		assert.Contains(t, results[1].Content, "an earlier call of this turn did not succeed", first)
	}
	require.Empty(t, service.Log())

	_, err = g.Invoke(t.Context(), reply(toolCall("a", "refund", `{"item_id":1}`), clearAll), callback, compose.WithCheckPointID("chat"))
	info, interrupted := compose.ExtractInterruptInfo(err)
	require.True(t, interrupted, "%v", err)
	approved := compose.ResumeWithData(t.Context(), info.InterruptContexts[0].ID, tool.Approve)
	assert.Contains(t, adaptertest.Must(g.Invoke(approved, nil, callback, compose.WithCheckPointID("chat")))[1].Content, "waiting for approval")

	adaptertest.Must(g.Invoke(t.Context(), reply(clearAll), callback))
	assert.Equal(t, []string{"refunded 1 of 1 for ", "cleared"}, service.Log(), "each reply starts afresh")
}

func TestAToolMayRunAToolsNodeOfItsOwn(t *testing.T) {
	config := new(compose.ToolsNodeConfig)
	require.NoError(t, einotool.AddTools(t.Context(), config, tool.NewDispatcher(fixture.NewTools(fixture.New())), provider.OpenAI))
	inner := adaptertest.Must(compose.NewToolNode(t.Context(), config))
	outer := adaptertest.Must(tool.Dynamic(tool.Definition{Name: "delegate"}, func(ctx context.Context, _ []byte) (tool.Result, error) {
		return tool.TextResult(adaptertest.Must(inner.Invoke(ctx, reply(toolCall("a", "stall", ``))))[0].Content), nil
	}))
	g := newGraph(t, new(compose.ToolsNodeConfig), tool.NewDispatcher(outer), provider.OpenAI)
	results := adaptertest.Must(g.Invoke(t.Context(), reply(toolCall("a", "delegate", ``), toolCall("b", "delegate", ``)), compose.WithCallbacks(einotool.Callback())))
	assert.Contains(t, results[1].Content, "stall timed out", "the inner calls are no part of the outer turn")
}

// eino's Claude model sends only the "properties" and "required" of a schema's root.
func TestReferencesSurviveTheClaudeModel(t *testing.T) {
	const tree = `{"type":"object","properties":{"any":true,"a/b c":{"$ref":"#/$defs/Node"},"old":{"$ref":"#/definitions/ID"}},
		"$defs":{"Node":{"type":"object","properties":{"children":{"type":"array","items":{"$ref":"#/$defs/Node"}},"id":{"$ref":"#/definitions/ID"}}}},
		"definitions":{"ID":{"type":"integer"}}}`
	dynamic := adaptertest.Must(tool.Dynamic(tool.Definition{Name: "tree", InputSchema: tree}, func(context.Context, []byte) (tool.Result, error) {
		return tool.Result{}, nil
	}))
	var config compose.ToolsNodeConfig
	d := tool.NewDispatcher(adaptertest.Must(tool.Join(dynamic, testtools.NewTools(&testtools.Service{}))))
	require.NoError(t, einotool.AddTools(t.Context(), &config, d, provider.Anthropic))
	for i, def := range d.Definitions(t.Context()) {
		whole := adaptertest.Must(adaptertest.Must(config.Tools[i].Info(t.Context())).ToJSONSchema())
		sent := adaptertest.Must(jsontree.Parse(adaptertest.Encode(object{"properties": whole.Properties, "required": whole.Required})))
		references := 0
		schemas.Walk(sent, func(s *jsontree.Value) {
			if ref := s.GetText("$ref"); ref != "" {
				references++
				assert.NotNil(t, schemas.Resolve(sent, ref), "%s: %s", def.Name, ref)
			}
		})
		assert.Equal(t, strings.Count(def.InputSchema, `"$ref"`), references, def.Name)
	}
}
