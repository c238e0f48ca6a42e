package provider_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/faultymodel"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// requests has, for each API, a request around its tools and its history, and a user's message around its text.
var requests = map[provider.Format]struct{ body, question string }{
	provider.Anthropic: {`{"tools":%s,"messages":%s}`, `{"role":"user","content":%q}`},
	provider.OpenAI:    {`{"tools":%s,"messages":%s}`, `{"role":"user","content":%q}`},
	provider.Local:     {`{"tools":%s,"messages":%s}`, `{"role":"user","content":%q}`},
	provider.Responses: {`{"tools":%s,"input":%s}`, `{"role":"user","content":%q}`},
	provider.Gemini:    {`{"tools":[{"functionDeclarations":%s}],"contents":%s}`, `{"role":"user","parts":[{"text":%q}]}`},
	provider.Bedrock:   {`{"toolConfig":{"tools":%s},"messages":%s}`, `{"role":"user","content":[{"text":%q}]}`},
}

// loop is an agent with no SDK. Its fields are mistakes to make.
type loop struct {
	untrimmed bool
	spoil     func(body []byte, reply *provider.Reply)
}

func (l loop) agent(f provider.Format) faultymodel.Agent {
	request := requests[provider.Format(strings.TrimSuffix(string(f), "-strict"))]
	return faultymodel.Agent{Format: string(f), Start: func(url string, d *tool.Dispatcher) faultymodel.Step {
		var history []json.RawMessage
		return func(ctx context.Context, question string, _ bool) ([]tool.Result, error) {
			if question != "" {
				history = append(history, fmt.Appendf(nil, request.question, question))
			}
			if !l.untrimmed {
				if err := provider.TrimMedia(f, history); err != nil {
					return nil, err
				}
			}
			tools := adaptertest.Must(provider.Definitions(f, d.Definitions(ctx)))
			body, err := post(url, fmt.Appendf(nil, request.body, adaptertest.Encode(tools), adaptertest.Encode(history)))
			if err != nil {
				return nil, err
			}
			reply, err := provider.ParseReply(f, body)
			if l.spoil != nil {
				l.spoil(body, &reply)
			}
			results := d.DispatchAll(ctx, reply.Calls)
			history = slices.Concat(history, reply.Turn, adaptertest.Must(provider.Results(f, results)))
			return results, err
		}
	}}
}

func post(url string, body []byte) ([]byte, error) {
	response, err := http.Post(url, "application/json", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

func TestAConversationAlwaysGoesOn(t *testing.T) {
	for _, f := range provider.Formats() {
		if f != provider.MCP {
			t.Run(string(f), func(t *testing.T) { faultymodel.Run(t, loop{}.agent(f)) })
		}
	}
}

func TestACarelessLoopIsFoundOut(t *testing.T) {
	echo := loop{spoil: func(body []byte, reply *provider.Reply) {
		reply.Turn = []json.RawMessage{adaptertest.Must(json.Marshal(adaptertest.Decode[struct {
			Role    string          `json:"role"`
			Content json.RawMessage `json:"content"`
		}](string(body))))}
	}}
	twice := loop{spoil: func(_ []byte, reply *provider.Reply) { reply.Calls = slices.Repeat(reply.Calls, 2) }}
	unsigned := loop{spoil: func(_ []byte, reply *provider.Reply) {
		for i, message := range reply.Turn {
			reply.Turn[i] = bytes.ReplaceAll(message, []byte(`Signature":"`), []byte(`Signature":"x`))
		}
	}}
	for _, c := range []struct {
		agent      faultymodel.Agent
		complaints []string
	}{
		{echo.agent(provider.Anthropic), []string{"the name", "must be unique", "must be an object", "before a fallback", "must not be blank"}},
		{loop{untrimmed: true}.agent(provider.Anthropic), []string{"with over 20 images"}},
		{loop{untrimmed: true}.agent(provider.Bedrock), []string{"at most 5 documents"}},
		{twice.agent(provider.OpenAI), []string{"the writes that ran"}},
		{unsigned.agent(provider.Gemini), []string{"is lost"}},
	} {
		for seed := uint64(0); seed < faultymodel.Conversations && len(c.complaints) > 0; seed++ {
			said := fmt.Sprint(faultymodel.Converse(t.Context(), c.agent, seed))
			c.complaints = slices.DeleteFunc(c.complaints, func(want string) bool { return strings.Contains(said, want) })
		}
		assert.Empty(t, c.complaints, c.agent.Format)
	}
}

func TestResumeAfterAFailedRequest(t *testing.T) {
	adaptertest.ResumeAfterAFailedRequest(t, func(ctx context.Context, d *tool.Dispatcher, reply string) []tool.Result {
		return d.DispatchAll(ctx, parseReply(t, provider.Anthropic, reply).Calls)
	}, func(_ context.Context, url string, results []tool.Result) error {
		_, err := provider.ParseReply(provider.Anthropic, adaptertest.Must(post(url, []byte(answer(t, provider.Anthropic, results...)))))
		return err
	})
}
