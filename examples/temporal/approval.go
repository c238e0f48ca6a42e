package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"go.temporal.io/sdk/client"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/adapter/temporaltool"
)

// askForReturn starts the workflow, and returns once a call waits for approval.
func askForReturn(ctx context.Context, c client.Client) (temporaltool.Approval, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	options := client.StartWorkflowOptions{ID: workflowID, TaskQueue: taskQueue}
	if _, err := c.ExecuteWorkflow(ctx, options, Support, store.DemoCustomer, request); err != nil {
		return temporaltool.Approval{}, err
	}
	for {
		waiting, err := temporaltool.ListApprovals(ctx, c, workflowID)
		if len(waiting) > 0 {
			return waiting[0], nil
		}
		if ctx.Err() != nil {
			return temporaltool.Approval{}, errors.Join(ctx.Err(), err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func answer(ctx context.Context, c client.Client, approval temporaltool.Approval, yes bool) error {
	name, args := temporaltool.ApproveUpdate, []any{approval.ID, reviewer}
	if !yes {
		name, args = temporaltool.DeclineUpdate, []any{approval.ID, "the shop's staff said no.", reviewer}
	}
	update, err := c.UpdateWorkflow(ctx, client.UpdateWorkflowOptions{
		WorkflowID: workflowID, UpdateName: name, Args: args, WaitForStage: client.WorkflowUpdateStageCompleted,
	})
	if err != nil {
		return err
	}
	return update.Get(ctx, nil)
}

func saysYes(in io.Reader) bool {
	line, _ := bufio.NewReader(in).ReadString('\n') // No answer is a no.
	line = strings.ToLower(strings.TrimSpace(line))
	return line == "y" || line == "yes"
}
