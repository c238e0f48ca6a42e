package adktool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/agent/llmagent"
	"google.golang.org/adk/v2/model"
	"google.golang.org/adk/v2/platform"
	"google.golang.org/adk/v2/runner"
	"google.golang.org/adk/v2/session"
	"google.golang.org/adk/v2/tool/toolconfirmation"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/adapter/adktool"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func Example() {
	var (
		set    tool.Set  // From the generated NewTools.
		gemini model.LLM // From gemini.NewModel.
	)
	shop, err := newAgent(gemini, tool.NewDispatcher(set, tool.KeepApprovals(tool.MemoryStore())))
	if err != nil {
		log.Fatal(err)
	}
	r, err := runner.NewInMemory("shop", shop)
	if err != nil {
		log.Fatal(err)
	}
	ctx := inOrder(context.Background())
	for message := genai.NewContentFromText("Refund order 1001.", genai.RoleUser); len(message.Parts) > 0; {
		answers := &genai.Content{Role: genai.RoleUser}
		for event, err := range r.Run(ctx, "ann", "chat-1", message, agent.RunConfig{}) {
			if err != nil {
				log.Fatal(err)
			}
			answers.Parts = append(answers.Parts, confirm(event, askAtTerminal)...)
		}
		message = answers
	}
}

func newAgent(llm model.LLM, d *tool.Dispatcher) (agent.Agent, error) {
	config := llmagent.Config{Name: "shop", Model: llm}
	if err := adktool.AddTools(&config, d, provider.Gemini); err != nil {
		return nil, err
	}
	return llmagent.New(config)
}

// inOrder makes ADK run the calls of a reply one after another.
func inOrder(ctx context.Context) context.Context {
	return platform.WithTaskRunner(ctx, func(ctx context.Context, calls []func(context.Context)) {
		for _, call := range calls {
			call(ctx)
		}
	})
}

// confirm returns the person's answer to each request for confirmation in event.
func confirm(event *session.Event, approves func(question string) bool) (answers []*genai.Part) {
	if event.Content == nil {
		return nil
	}
	for _, part := range event.Content.Parts {
		if call := part.FunctionCall; call != nil && call.Name == toolconfirmation.FunctionCallName {
			var request toolconfirmation.ToolConfirmation
			data, _ := json.Marshal(call.Args["toolConfirmation"]) // It is a map once the event has been stored.
			confirmed := json.Unmarshal(data, &request) == nil && approves(request.Hint)
			answers = append(answers, &genai.Part{FunctionResponse: &genai.FunctionResponse{
				ID: call.ID, Name: call.Name, Response: map[string]any{"confirmed": confirmed},
			}})
		}
	}
	return answers
}

func askAtTerminal(question string) bool {
	var answer string
	fmt.Print(question, "\nRun it? [y/N] ")
	_, _ = fmt.Scanln(&answer)
	return answer == "y"
}

// Where ADK's own server makes the context, take the caller from the session.
func ExampleWithContext() {
	var config llmagent.Config
	err := adktool.AddTools(&config, tool.NewDispatcher(tool.Set{}), provider.Gemini,
		adktool.WithContext(func(ctx agent.ReadonlyContext) (context.Context, error) {
			return tool.WithPrincipal(ctx, ctx.UserID()), nil
		}))
	if err != nil {
		log.Fatal(err)
	}
}
