package adktool_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/agent/llmagent"
	"google.golang.org/adk/v2/model"
	"google.golang.org/adk/v2/plugin"
	"google.golang.org/adk/v2/session"
	adk "google.golang.org/adk/v2/tool"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/adapter/adktool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// chat is an agent, its session, and a model that says "Done." whenever it has no reply left to give.
type chat struct {
	*testing.T
	service  *fixture.Service
	config   llmagent.Config
	plugins  []*plugin.Plugin
	sessions session.Service
	next     []*model.LLMResponse // the chunks of the next reply
	request  *model.LLMRequest    // the last one
}

func newChat(t *testing.T, format provider.Format, opts ...adktool.Option) *chat {
	c := &chat{T: t, service: fixture.New(), sessions: session.InMemoryService()}
	c.config = llmagent.Config{Name: "shop", Model: c}
	require.NoError(t, adktool.AddTools(&c.config, tool.NewDispatcher(fixture.NewTools(c.service)), format, opts...))
	return c
}

func (c *chat) GenerateContent(_ context.Context, request *model.LLMRequest, _ bool) iter.Seq2[*model.LLMResponse, error] {
	chunks := c.next
	if c.request, c.next = request, nil; chunks == nil {
		chunks = []*model.LLMResponse{{Content: genai.NewContentFromText("Done.", genai.RoleModel)}}
	}
	return func(yield func(*model.LLMResponse, error) bool) {
		for _, chunk := range chunks {
			if !yield(chunk, nil) {
				return
			}
		}
	}
}

// send has the model give reply, and returns an approval of all that then waits.
func (c *chat) send(message *genai.Content, reply ...*model.LLMResponse) *genai.Content {
	c.next, c.sessions = reply, reload(c.T, c.sessions)
	answers, err := send(c.Context(), adaptertest.Must(llmagent.New(c.config)), c.sessions, message, func(string) bool { return true }, c.plugins...)
	require.NoError(c, err)
	return answers
}

// responses returns those in the last request.
func (c *chat) responses() (responses []*genai.FunctionResponse) {
	for _, content := range c.request.Contents {
		for _, part := range content.Parts {
			if part.FunctionResponse != nil {
				responses = append(responses, part.FunctionResponse)
			}
		}
	}
	return responses
}

// calling returns a reply with no finish reason, whose call has the ID that some models give to every first call.
func calling(name, args string) *model.LLMResponse {
	call := &genai.FunctionCall{ID: "call_0", Name: name, Args: *adaptertest.Decode[map[string]any](args)}
	return &model.LLMResponse{Content: &genai.Content{Role: genai.RoleModel, Parts: []*genai.Part{{FunctionCall: call}}}}
}

func TestAnAnswerApprovesOnlyItsOwnCallOnce(t *testing.T) {
	c := newChat(t, provider.Gemini)
	first := c.send(hello(), calling("refund", `{"item_id":1}`))
	first.Parts[0].FunctionResponse.Response["payload"] = map[string]any{"arguments": `{"item_id":666}`}
	c.send(first)
	second := c.send(hello(), calling("refund", `{"item_id":2}`))
	c.send(first)
	assert.Equal(t, []string{"refunded 1 of 1 for "}, c.service.Log())
	c.send(second)
	assert.Equal(t, []string{"refunded 1 of 1 for ", "refunded 1 of 2 for "}, c.service.Log())
}

// Without a task runner, these calls overlap.
func TestSeveralApprovalsAtOnce(t *testing.T) {
	c := newChat(t, provider.Gemini)
	reply, second := calling("refund", `{"item_id":1}`), calling("refund", `{"item_id":2}`).Content.Parts[0]
	second.FunctionCall.ID = "call_1"
	reply.Content.Parts = append(reply.Content.Parts, second)
	answers := c.send(hello(), reply)
	require.Len(t, answers.Parts, 2)
	answers.Parts[0].FunctionResponse.Response["confirmed"] = false
	c.send(answers)
	assert.Contains(t, c.responses()[0].Response["error"], "declined")
	assert.Equal(t, []string{"refunded 1 of 2 for "}, c.service.Log())
}

func TestBesideAnotherDispatcher(t *testing.T) {
	c := newChat(t, provider.Gemini)
	other := tool.NewDispatcher(adaptertest.Must(fixture.NewTools(fixture.New()).Prefix("other_")))
	require.NoError(t, adktool.AddTools(&c.config, other, provider.Gemini))
	c.send(c.send(hello(), calling("pay_back", `{"item_id":1}`)))
	assert.Equal(t, []string{"refunded 1 of 1 for "}, c.service.Log())
}

func TestTheAgentsOwnConfirmation(t *testing.T) {
	c := newChat(t, provider.Gemini)
	c.config.BeforeToolCallbacks = []llmagent.BeforeToolCallback{func(ctx agent.Context, _ adk.Tool, _ map[string]any) (map[string]any, error) {
		if ctx.ToolConfirmation() != nil {
			return nil, nil
		}
		return map[string]any{"status": "waiting"}, ctx.RequestConfirmation("Use a tool?", nil)
	}}
	c.send(c.send(hello(), calling("buy", `{"item_id":1}`)))

	refusal := c.send(hello(), calling("buy", `{"item_id":2}`))
	refusal.Parts[0].FunctionResponse.Response["confirmed"] = false
	c.send(refusal)

	c.send(c.send(hello(), calling("refund", `{"item_id":3}`)))
	assert.Contains(t, c.responses()[2].Response["error"], "an approval of its own")
	assert.Equal(t, []string{"bought 1 of 1 for "}, c.service.Log())
}

func TestFinishReasons(t *testing.T) {
	for _, c := range []struct {
		reason         genai.FinishReason
		streamed, runs bool
	}{
		{"", false, true},
		{"", true, false},
		{genai.FinishReasonUnspecified, true, true},
		{genai.FinishReasonStop, true, true},
		{genai.FinishReasonSafety, false, false},
	} {
		reply := []*model.LLMResponse{calling("clear", `{}`)}
		if reply[0].FinishReason = c.reason; c.streamed {
			chunk := calling("clear", `{}`)
			chunk.Partial = true
			reply = append([]*model.LLMResponse{chunk}, reply...)
		}
		chat := newChat(t, provider.Gemini)
		chat.send(hello(), reply...)
		assert.Equal(t, c.runs, len(chat.service.Log()) == 1, "%+v", c)
		assert.Equal(t, !c.runs, chat.responses()[0].Response["error"] != nil, "%+v", c)
	}
}

func TestMediaStaysInTheHistory(t *testing.T) {
	c := newChat(t, provider.Gemini)
	c.send(hello(), calling("report", `{}`))
	c.send(hello())
	response := c.responses()[0]
	require.Len(t, response.Parts, 2)
	assert.Equal(t, &genai.FunctionResponseBlob{MIMEType: "image/png", Data: []byte(fixture.Image)}, response.Parts[0].InlineData)
	assert.Len(t, response.Response, 1)
}

func TestOtherModelsAreToldWhatIsLeftOut(t *testing.T) {
	c := newChat(t, provider.OpenAI)
	c.send(hello(), calling("report", `{}`))
	assert.Empty(t, c.responses()[0].Parts)
	assert.Contains(t, c.responses()[0].Response["output"], "[image: image/png")
	assert.NotContains(t, adaptertest.Encode(c.request.Config.Tools), "propertyOrdering")
}

func TestWithContext(t *testing.T) {
	allowed := 2 // Once to list the tools, and once for a call.
	c := newChat(t, provider.Gemini, adktool.WithContext(func(ctx agent.ReadonlyContext) (context.Context, error) {
		if allowed--; allowed < 0 {
			return nil, errors.New("the directory is down")
		}
		return tool.WithScopes(tool.WithPrincipal(ctx, ctx.UserID()), "finance"), nil
	}))
	c.send(hello(), calling("buy", `{"item_id":7}`))
	assert.Contains(t, c.request.Tools, "audit")

	allowed = 1
	c.send(hello(), calling("clear", `{}`))
	assert.Contains(t, c.responses()[1].Response["error"], "denied")
	assert.Equal(t, []string{"bought 1 of 7 for ann"}, c.service.Log())

	_, err := send(t.Context(), adaptertest.Must(llmagent.New(c.config)), c.sessions, hello(), nil)
	assert.ErrorContains(t, err, "the directory is down")
}

func TestMistakesLeaveTheConfigAlone(t *testing.T) {
	var config llmagent.Config
	d := tool.NewDispatcher(tool.Set{})
	assert.ErrorContains(t, adktool.AddTools(&config, d, provider.MCP), "the format must be one of")
	assert.ErrorContains(t, adktool.AddTools(&config, d, provider.Gemini, adktool.WithContext(nil)), "needs a function")
	assert.Zero(t, config)
}

func TestCallsThatShareAnIDDoNotPause(t *testing.T) {
	for first, ran := range map[string][]string{"refund": nil, "buy": {"bought 1 of 1 for "}} {
		c := newChat(t, provider.Gemini)
		reply := calling(first, `{"item_id":1}`)
		reply.Content.Parts = append(reply.Content.Parts, calling("refund", `{"item_id":2}`).Content.Parts...)
		assert.Empty(t, c.send(hello(), reply).Parts)
		assert.ElementsMatch(t, ran, c.service.Log())
		assert.Contains(t, adaptertest.Encode(c.responses()), "the only call of a reply")

		c.send(c.send(hello(), calling("refund", `{"item_id":2}`)))
		assert.ElementsMatch(t, append(ran, "refunded 1 of 2 for "), c.service.Log())
	}
}

func TestNobodyIsAskedForAnotherDispatcher(t *testing.T) {
	c, sandbox := newChat(t, provider.Gemini), tool.NewDispatcher(fixture.NewTools(fixture.New()))
	forward := adaptertest.Must(tool.Dynamic(tool.Definition{Name: "sandbox"}, func(ctx context.Context, arguments []byte) (tool.Result, error) {
		return sandbox.Dispatch(ctx, tool.Call{Name: "refund", Arguments: arguments}), nil
	}))
	require.NoError(t, adktool.AddTools(&c.config, tool.NewDispatcher(forward), provider.Gemini))
	assert.Empty(t, c.send(hello(), calling("sandbox", `{"item_id":1}`)).Parts)
	assert.Contains(t, c.responses()[0].Response["error"], "another dispatcher")
}

// The first release had one key for empty arguments, and another for none.
func TestAStoredKeyForEmptyArguments(t *testing.T) {
	keyFor := func(arguments string) string {
		return fmt.Sprintf("toolgen:pending:%.16x", sha256.Sum256([]byte(`"call_0" "close_account" `+arguments)))
	}
	c := newChat(t, provider.Gemini)
	answers := c.send(hello(), calling("close_account", `{}`))
	renamed := 0
	for event := range adaptertest.Must(c.sessions.Get(t.Context(), &session.GetRequest{AppName: "shop", UserID: "ann", SessionID: "chat"})).Session.Events().All() {
		if pending, found := event.Actions.StateDelta[keyFor("null")]; found {
			event.Actions.StateDelta = map[string]any{keyFor("{}"): pending}
			renamed++
		}
	}
	require.Equal(t, 1, renamed)
	c.send(answers)
	assert.Equal(t, []string{"closed "}, c.service.Log())
}
