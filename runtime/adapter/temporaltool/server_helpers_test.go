package temporaltool

import (
	"context"
	"io"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

const patience = 3 * time.Minute

// server is a `temporal server start-dev` on a free port of 127.0.0.1.
type server struct {
	client.Client
	program, address string
}

func startServer(t testing.TB) *server {
	t.Helper()
	program, err := exec.LookPath("temporal")
	if err != nil {
		t.Skip("the temporal command is not on PATH")
	}
	dev, err := testsuite.StartDevServer(t.Context(), testsuite.DevServerOptions{
		ExistingPath:  program,
		ClientOptions: &client.Options{Logger: quiet, Identity: "test"},
		Stdout:        io.Discard, Stderr: io.Discard,
	})
	require.NoError(t, err)
	t.Cleanup(func() {
		dev.Client().Close()
		assert.NoError(t, dev.Stop())
	})
	return &server{Client: dev.Client(), program: program, address: dev.FrontendHostPort()}
}

// script is the input of the workflow play.
type script struct {
	Dispatcher Dispatcher
	Turns      [][]tool.Call

	// ContinueAsNew gives each turn a run of its own.
	ContinueAsNew bool
	Replies       []reply
}

// reply is what the model would be told of a call.
type reply struct {
	ID   string
	Kind tool.Kind
	Text string
}

// play stands in for an agent's loop. It returns its replies even if it is canceled.
func play(ctx workflow.Context, s script) ([]reply, error) {
	for len(s.Turns) > 0 {
		results, err := s.Dispatcher.DispatchAll(ctx, s.Turns[0])
		if err != nil && ctx.Err() == nil {
			return nil, err
		}
		s.Turns, s.Replies = s.Turns[1:], append(s.Replies, repliesOf(results)...)
		if s.ContinueAsNew && len(s.Turns) > 0 {
			return nil, workflow.NewContinueAsNewError(ctx, play, s)
		}
	}
	return s.Replies, nil
}

func repliesOf(results []tool.Result) (replies []reply) {
	for i, kind := range kinds(results) {
		replies = append(replies, reply{results[i].ID, kind, results[i].Text()})
	}
	return replies
}

// newWorker returns a worker that plays scripts, and has d's tools unless d is nil.
func newWorker(c client.Client, queue string, d *tool.Dispatcher, interceptors ...interceptor.WorkerInterceptor) worker.Worker {
	w := worker.New(c, queue, worker.Options{
		Interceptors:                 interceptors,
		DeadlockDetectionTimeout:     patience,
		StickyScheduleToStartTimeout: time.Second,
		MaxHeartbeatThrottleInterval: 200 * time.Millisecond,
	})
	w.RegisterWorkflow(play)
	if d != nil {
		Register(w, d)
	}
	return w
}

// work starts a worker in this process, on a queue named after the test.
func (s *server) work(t *testing.T, set tool.Set, opts ...tool.Option) (stop func()) {
	return startWorker(t, newWorker(s.Client, t.Name(), tool.NewDispatcher(set, opts...)))
}

func startWorker(t *testing.T, w worker.Worker) (stop func()) {
	require.NoError(t, w.Start())
	stop = sync.OnceFunc(w.Stop)
	t.Cleanup(stop)
	return stop
}

func (s *server) start(t testing.TB, queue string, input script) client.WorkflowRun {
	t.Helper()
	run, err := s.ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{TaskQueue: queue}, play, input)
	require.NoError(t, err)
	return run
}

func (s *server) finish(t testing.TB, run client.WorkflowRun) (replies []reply) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	require.NoError(t, run.Get(ctx, &replies))
	return replies
}

func until(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(50 * time.Millisecond) {
		require.Less(t, time.Since(start), patience, "waiting until %s", what)
	}
}

// nextApproval waits until the workflow lists one.
func (s *server) nextApproval(t *testing.T, workflowID string) Approval {
	t.Helper()
	var waiting []Approval
	until(t, "an approval waits", func() bool {
		waiting, _ = ListApprovals(t.Context(), s, workflowID)
		return len(waiting) > 0
	})
	return waiting[0]
}

func (s *server) answer(ctx context.Context, workflowID, update string, args ...any) error {
	handle, err := s.UpdateWorkflow(ctx, client.UpdateWorkflowOptions{
		WorkflowID: workflowID, UpdateName: update, Args: args, WaitForStage: client.WorkflowUpdateStageCompleted,
	})
	if err != nil {
		return err
	}
	return handle.Get(ctx, nil)
}

// command runs the temporal command against this server, whatever the user has configured.
func (s *server) command(t *testing.T, args ...string) (string, error) {
	args = append(args, "--address", s.address, "--disable-config-env", "--disable-config-file")
	out, err := exec.CommandContext(t.Context(), s.program, args...).CombinedOutput()
	return string(out), err
}

func (s *server) history(t *testing.T, run client.WorkflowRun) string {
	out, err := s.command(t, "workflow", "show", "--workflow-id", run.GetID(), "--output", "json")
	require.NoError(t, err, out)
	return out
}
