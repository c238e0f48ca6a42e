package temporaltool_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"time"

	temporallog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/adapter/temporaltool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func returnWorkflow(ctx workflow.Context) error {
	tools := temporaltool.Dispatcher{Principal: shop.DemoCustomer}
	results, err := tools.DispatchAll(ctx, []tool.Call{
		{Name: "get_order_status", Arguments: []byte(`{"order_id": "1002"}`)},
		{Name: "create_return_request", Arguments: []byte(`{"order_id": "1001", "reason": "size"}`)},
	})
	for _, result := range results {
		fmt.Println(result.Text())
	}
	return err
}

// Temporal's test environment stands in for the server, the worker and the client, and skips the wait.
func Example() {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(temporallog.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment().SetTestTimeout(time.Minute)
	env.SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: time.Minute}) // for a busy machine
	temporaltool.Register(env, tool.NewDispatcher(shop.NewTools(shop.New()), tool.ApprovalTTL(7*24*time.Hour)))

	env.RegisterDelayedCallback(func() {
		var waiting []temporaltool.Approval
		if value, err := env.QueryWorkflow(temporaltool.ApprovalsQuery); err != nil || value.Get(&waiting) != nil {
			log.Fatal("the query failed")
		}
		fmt.Println("Two days later:", waiting[0].Display)
		env.UpdateWorkflow(temporaltool.ApproveUpdate, "", &testsuite.TestUpdateCallback{}, waiting[0].ID)
	}, 48*time.Hour)
	env.ExecuteWorkflow(returnWorkflow)
	// Output:
	// Two days later: create_return_request {"order_id":"1001","reason":"size"} for {"customer":"customer-1"}
	// {"order_id":"1002","item":"Wool socks","status":"shipped","delivery":"2027-01-12"}
	// {"return_id":"R-1001"}
}

// A workflow that may wait for weeks takes its turn as input, so that it can continue as new meanwhile.
func longWait(ctx workflow.Context, turn temporaltool.Turn) error {
	tools := temporaltool.Dispatcher{Principal: shop.DemoCustomer}
	results, err := tools.DispatchUntil(ctx, &turn, workflow.GetInfo(ctx).GetContinueAsNewSuggested)
	if errors.Is(err, temporaltool.ErrPaused) {
		return workflow.NewContinueAsNewError(ctx, longWait, turn)
	}
	for _, result := range results {
		fmt.Println(result.Text())
	}
	return err
}

func ExampleDispatcher_DispatchUntil() {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(temporallog.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment().SetTestTimeout(time.Minute)
	temporaltool.Register(env, tool.NewDispatcher(shop.NewTools(shop.New())))
	env.SetContinueAsNewSuggested(true)

	call := tool.Call{Name: "create_return_request", Arguments: []byte(`{"order_id": "1001", "reason": "size"}`)}
	env.ExecuteWorkflow(longWait, temporaltool.Turn{Calls: []tool.Call{call}})
	fmt.Println(workflow.IsContinueAsNewError(env.GetWorkflowError()))
	// Output: true
}

func ExampleIdempotencyKey() {
	charge := func(ctx context.Context, cents int) error {
		key := temporaltool.IdempotencyKey(ctx)
		if key == "" {
			return tool.Fail("payments are made only from a workflow")
		}
		fmt.Println("Charging", cents, "with the key", key)
		return nil
	}
	fmt.Println(charge(context.Background(), 2500))
	// Output: payments are made only from a workflow
}
