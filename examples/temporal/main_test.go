package main

import (
	"log/slog"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/adapter/temporaltool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestAnUnansweredRequestIsDenied(t *testing.T) {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment().SetTestTimeout(time.Minute)
	env.SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: time.Minute}) // for a busy machine
	temporaltool.Register(env, tool.NewDispatcher(store.NewTools(store.New()), tool.KeepApprovals(tool.MemoryStore())))
	env.RegisterActivity(AskModel)
	env.ExecuteWorkflow(Support, store.DemoCustomer, request)

	var conversation []string
	require.NoError(t, env.GetWorkflowResult(&conversation))
	require.Len(t, conversation, 4)
	assert.Contains(t, conversation[1], "Rain jacket")
	assert.Contains(t, conversation[2], "its approval has expired")
	assert.Contains(t, conversation[3], "could not open the return")
}

func TestRun(t *testing.T) {
	if _, err := exec.LookPath("temporal"); err != nil {
		t.Skip("the temporal command is not on PATH")
	}
	for typed, want := range map[string]string{"y\n": `{"return_id":"R-1001"}`, "n\n": "the shop's staff said no."} {
		t.Run(strings.TrimSpace(typed), func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			require.NoError(t, run(t.Context(), strings.NewReader(typed), &out))
			assert.Contains(t, out.String(), `Allow create_return_request {"order_id":"1001","reason":"size"} for {"customer":"customer-1"}?`)
			assert.Contains(t, out.String(), want)
			assert.Contains(t, out.String(), `answered by "staff"`)
		})
	}
}
