package main

import (
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/adapter/temporaltool"
)

// Support is an agent's loop as a workflow. It serves one request of a customer, and returns the conversation.
func Support(ctx workflow.Context, customer, request string) ([]string, error) {
	tools := temporaltool.Dispatcher{Principal: customer}
	definitions, err := tools.Definitions(ctx)
	if err != nil {
		return nil, err
	}
	ctx = workflow.WithStartToCloseTimeout(ctx, time.Minute) // for AskModel
	conversation := []string{"customer: " + request}
	for {
		var reply Reply
		if err := workflow.ExecuteActivity(ctx, AskModel, definitions, conversation).Get(ctx, &reply); err != nil {
			return nil, err
		}
		if len(reply.Calls) == 0 {
			return append(conversation, "model: "+reply.Text), nil
		}
		results, err := tools.DispatchAll(ctx, reply.Calls) // This may wait for days.
		if err != nil {
			return nil, err
		}
		for _, result := range results {
			conversation = append(conversation, result.Name+": "+result.Text())
		}
	}
}
