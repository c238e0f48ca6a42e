package adktool_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/model/gemini"
	"google.golang.org/adk/v2/plugin"
	"google.golang.org/adk/v2/runner"
	"google.golang.org/adk/v2/session"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
)

func TestConformance(t *testing.T) {
	conformance.RunAll(t, conformance.Adapter{Column: "adk-go", Format: provider.Gemini, Converse: converse})
}

func converse(ctx context.Context, t *testing.T, c *conformance.Conversation) error {
	llm, err := gemini.NewModel(ctx, "model", &genai.ClientConfig{
		Backend: genai.BackendGeminiAPI, APIKey: "dummy", HTTPOptions: genai.HTTPOptions{BaseURL: c.URL},
	})
	require.NoError(t, err)
	sessions := session.InMemoryService()
	run := func(message *genai.Content) (*genai.Content, error) {
		sessions = reload(t, sessions)
		shop, err := newAgent(llm, c.Dispatcher)
		if err != nil {
			return nil, err
		}
		return send(inOrder(ctx), shop, sessions, message, c.Ask)
	}
	answers, err := run(hello())
	for err == nil && len(answers.Parts) > 0 {
		given := answers
		if answers, err = run(given); err == nil && c.Replay() {
			_, err = run(given)
		}
	}
	return err
}

func hello() *genai.Content { return genai.NewContentFromText("Hello", genai.RoleUser) }

// send runs the agent on a message, and returns the person's answers to its requests for confirmation.
func send(ctx context.Context, a agent.Agent, sessions session.Service, message *genai.Content, approves func(string) bool, plugins ...*plugin.Plugin) (*genai.Content, error) {
	r := adaptertest.Must(runner.New(runner.Config{
		AppName: "shop", Agent: a, SessionService: sessions, AutoCreateSession: true, PluginConfig: runner.PluginConfig{Plugins: plugins},
	}))
	answers := &genai.Content{Role: genai.RoleUser}
	for event, err := range r.Run(ctx, "ann", "chat", message, agent.RunConfig{}) {
		if err != nil {
			return nil, err
		}
		answers.Parts = append(answers.Parts, confirm(event, approves)...)
	}
	return answers, nil
}

// reload returns a service that has only the JSON of the session's events, as after a restart.
func reload(t *testing.T, old session.Service) session.Service {
	fresh := session.InMemoryService()
	stored, err := old.Get(t.Context(), &session.GetRequest{AppName: "shop", UserID: "ann", SessionID: "chat"})
	if err != nil {
		return fresh
	}
	created := adaptertest.Must(fresh.Create(t.Context(), &session.CreateRequest{AppName: "shop", UserID: "ann", SessionID: "chat"}))
	for event := range stored.Session.Events().All() {
		var loaded session.Event
		require.NoError(t, json.Unmarshal(adaptertest.Must(json.Marshal(event)), &loaded))
		require.NoError(t, fresh.AppendEvent(t.Context(), created.Session, &loaded))
	}
	return fresh
}
