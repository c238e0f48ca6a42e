package temporaltool

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Users' workflows are open for weeks, so every later release must replay these
// histories. Never record one again: to cover something new, add another.
var record = flag.String("record", "", "record a history on a server, as this new file; choose which with -run")

const frozenHistory = "testdata/history1.json"

// frozenWorkflow is what was recorded. It returns the names of the definitions, then the text of each result.
func frozenWorkflow(ctx workflow.Context) (told []string, err error) {
	d := Dispatcher{Principal: "ada", Scopes: []string{"finance"}, MaxPayloadBytes: 20_000}
	definitions, err := d.Definitions(ctx)
	if err != nil {
		return nil, err
	}
	for _, def := range definitions {
		told = append(told, def.Name)
	}
	for _, calls := range [][]tool.Call{
		{callOf("read", `{"n":1}`), callOf("read", `{"n":2}`), callOf("read", "{\"n\":\"\xff\"}"), callOf("set", `{"n":4,}`), callOf("chart", `{}`)},
		{callOf("refund", `{"n":5}`), callOf("refund", `{"n":6}`), callOf("write", `{"n":7}`), callOf("nothing", `{}`)},
		{callOf("read", `{"n":"`+strings.Repeat("x", 30_000)+`"}`), callOf("hold", `{}`)},
	} {
		results, err := d.DispatchAll(ctx, calls)
		if err != nil {
			return nil, err
		}
		told = append(told, texts(repliesOf(results))...)
	}
	return told, nil
}

func frozenDispatcher(opts ...tool.Option) *tool.Dispatcher {
	var runs journal
	flaky := func(ctx context.Context, arguments []byte) (tool.Result, error) {
		if len(runs.all()) == 1 && activity.GetInfo(ctx).Attempt == 1 {
			return tool.Result{}, errors.New("busy")
		}
		return echo(ctx, arguments)
	}
	chart := tool.ContentResult(tool.Text("Sales."), tool.Image("image/png", []byte("\x89PNG")))
	return tool.NewDispatcher(must(tool.Join(
		new(journal).tools(echo, read, write, refund, tool.Definition{Name: "hold", NeedsApproval: true}),
		runs.tools(flaky, idempotent),
		new(journal).tools(returning(chart, nil), tool.Definition{Name: "chart", ReadOnly: tool.Yes, Scopes: []string{"finance"}}),
	)), append(opts, tool.Concurrency(2), tool.HaltOnFailure())...)
}

// replay returns what a workflow gives on its history, and checks that this is what it gave then. It needs no tools.
func replay(t *testing.T, path, name string, body func(workflow.Context) ([]string, error)) (told []string) {
	t.Helper()
	replayer := must(worker.NewWorkflowReplayerWithOptions(worker.WorkflowReplayerOptions{DisableDeadlockDetection: true}))
	replayer.RegisterWorkflowWithOptions(func(ctx workflow.Context) (_ []string, err error) {
		told, err = body(ctx)
		return told, err
	}, workflow.RegisterOptions{Name: name})
	require.NoError(t, replayer.ReplayWorkflowHistoryFromJSONFile(quiet, path))

	events := frozenEvents(t, path).Events
	var recorded []string
	require.NoError(t, converter.GetDefaultDataConverter().FromPayloads(
		events[len(events)-1].GetWorkflowExecutionCompletedEventAttributes().Result, &recorded))
	assert.Equal(t, recorded, told)
	return told
}

func TestFrozenHistoryReplays(t *testing.T) {
	told := replay(t, frozenHistory, "frozenWorkflow", frozenWorkflow)
	assert.Subset(t, told, []string{
		`{"n":5}`,
		"The call of refund was denied, and did not run: over budget",
		"The call of hold was denied, and did not run: its approval has expired.",
	})
}

func TestAReplayNoticesOtherDecisions(t *testing.T) {
	replayer := must(worker.NewWorkflowReplayerWithOptions(worker.WorkflowReplayerOptions{DisableDeadlockDetection: true}))
	replayer.RegisterWorkflowWithOptions(func(ctx workflow.Context) error {
		must(Dispatcher{}.Definitions(ctx))
		_, err := Dispatcher{}.DispatchAll(ctx, callsOf("read"))
		return err
	}, workflow.RegisterOptions{Name: "frozenWorkflow"})
	assert.ErrorContains(t, replayer.ReplayWorkflowHistoryFromJSONFile(quiet, frozenHistory), "TMPRL1100")
}

// An activity that an earlier release scheduled may be taken by a worker of this one.
func TestFrozenRequestsStillRun(t *testing.T) {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(quiet)
	var got []string
	for _, event := range frozenEvents(t, frozenHistory).Events {
		scheduled := event.GetActivityTaskScheduledEventAttributes()
		if scheduled.GetActivityType().GetName() != callActivity {
			continue
		}
		env := suite.NewTestActivityEnvironment()
		env.RegisterActivityWithOptions(activities{frozenDispatcher()}.toolgenCall, activity.RegisterOptions{Name: callActivity})
		var o outcome
		value, err := env.ExecuteActivity(callActivity, json.RawMessage(scheduled.Input.Payloads[0].Data))
		if err != nil {
			got = append(got, "to be retried")
			continue
		}
		require.NoError(t, value.Get(&o))
		got = append(got, o.result().Text())
	}
	assert.Subset(t, got, []string{
		`{"n":1}`, "to be retried", "Sales.\n[image: image/png, 4 bytes, not shown]",
		"The call of refund was denied, and did not run: its approval has expired.", // Its checksum and principal were right.
		"The call of refund was denied, and did not run: over budget",
		"write did not run, because an earlier call of this turn did not succeed, or is waiting for approval.",
	})
}

func frozenEvents(t *testing.T, path string) *history.History {
	file := must(os.Open(path))
	defer file.Close()
	events, err := client.HistoryFromJSON(file, client.HistoryJSONOptions{})
	require.NoError(t, err)
	return events
}

func startRecording(t *testing.T) *server {
	if *record == "" {
		t.Skip("it runs only with -record")
	}
	require.NoFileExists(t, *record)
	return startServer(t)
}

func TestRecordAHistory(t *testing.T) {
	s := startRecording(t)
	w := newWorker(s.Client, "tools", frozenDispatcher(tool.ApprovalTTL(10*time.Second)))
	w.RegisterWorkflow(frozenWorkflow)
	startWorker(t, w)

	run := must(s.ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{ID: "frozen", TaskQueue: "tools"}, frozenWorkflow))
	require.NoError(t, s.answer(t.Context(), "frozen", ApproveUpdate, s.nextApproval(t, "frozen").ID))
	require.NoError(t, s.answer(t.Context(), "frozen", DeclineUpdate, s.nextApproval(t, "frozen").ID, "over budget"))
	s.saveHistory(t, run)
}

func (s *server) saveHistory(t *testing.T, run client.WorkflowRun) {
	require.NoError(t, run.Get(t.Context(), nil))
	events := strings.ReplaceAll(s.history(t, run), must(os.Hostname())+":", "worker:")
	require.NoError(t, os.MkdirAll(filepath.Dir(*record), 0o777))
	require.NoError(t, os.WriteFile(*record, must(json.Marshal(json.RawMessage(events))), 0o666))
}
