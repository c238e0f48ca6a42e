package einotool_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/model"

	"github.com/toolgen/toolgen/runtime/adapter/einotool"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func Example() {
	var (
		set   tool.Set            // From the generated NewTools.
		chat  model.BaseChatModel // From eino-ext.
		store adk.CheckPointStore
	)
	ctx := context.Background()
	agent, err := newAgent(ctx, chat, tool.NewDispatcher(set, tool.KeepApprovals(tool.MemoryStore())))
	if err != nil {
		log.Fatal(err)
	}
	runner := adk.NewRunner(ctx, adk.RunnerConfig{Agent: agent, CheckPointStore: store})
	events := runner.Query(ctx, "Refund order 1001.", adk.WithCheckPointID("chat-1"), adk.WithCallbacks(einotool.Callback()))
	for {
		answers, err := collect(events, askAtTerminal)
		if err != nil {
			log.Fatal(err)
		}
		if len(answers) == 0 {
			return
		}
		events, err = runner.ResumeWithParams(tool.WithReviewer(ctx, "grace"), "chat-1",
			&adk.ResumeParams{Targets: answers}, adk.WithCallbacks(einotool.Callback()))
		if err != nil {
			log.Fatal(err)
		}
	}
}

func askAtTerminal(question string) bool {
	var answer string
	fmt.Print(question, "\nRun it? [y/N] ")
	_, _ = fmt.Scanln(&answer)
	return answer == "y"
}

func newAgent(ctx context.Context, chat model.BaseChatModel, d *tool.Dispatcher) (adk.Agent, error) {
	config := &adk.ChatModelAgentConfig{Name: "shop", Description: "Serves customers.", Model: chat}
	if err := einotool.AddTools(ctx, &config.ToolsConfig.ToolsNodeConfig, d, provider.Anthropic); err != nil {
		return nil, err
	}
	return adk.NewChatModelAgent(ctx, config)
}

// collect reads a run to its end, and returns the person's answers to its interrupts.
func collect(events *adk.AsyncIterator[*adk.AgentEvent], approves func(question string) bool) (map[string]any, error) {
	answers := map[string]any{}
	for event, ok := events.Next(); ok; event, ok = events.Next() {
		if event.Err != nil {
			return nil, event.Err
		}
		if event.Action == nil || event.Action.Interrupted == nil {
			continue
		}
		for _, interrupt := range event.Action.Interrupted.InterruptContexts {
			if approval, ok := interrupt.Info.(einotool.Approval); ok {
				answers[interrupt.ID] = tool.Deny
				if approves(approval.String()) {
					answers[interrupt.ID] = tool.Approve
				}
			}
		}
	}
	return answers, nil
}
