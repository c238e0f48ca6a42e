package temporaltool

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Dispatcher is how workflow code reaches the [tool.Dispatcher] that was given to
// [Register]. The zero value is ready to use. It holds no state, so a workflow may
// have several, and use them from several coroutines. The activity options of the
// workflow's context do not apply to it.
type Dispatcher struct {
	// TaskQueue is the queue of the workers that have the tools. The default is the workflow's own.
	TaskQueue string

	// Principal and Scopes reach the tools as with [tool.WithPrincipal] and
	// [tool.WithScopes]. They are recorded in the history.
	Principal string
	Scopes    []string

	// MaxAttempts is how often a read-only or idempotent tool may start for one call. The default is 3.
	MaxAttempts int32

	// HeartbeatTimeout is how long a silent worker counts as alive. A cancellation
	// may take about as long to reach a running tool. The default is 30 seconds.
	HeartbeatTimeout time.Duration

	// ScheduleToStartTimeout is how long a call waits for a worker. By default there is no limit.
	ScheduleToStartTimeout time.Duration

	// MaxPayloadBytes bounds a call, and a result, once encoded as JSON. It is at
	// least 16,384. The default, 2,000,000, suits a server with its default limit of 2 MiB.
	MaxPayloadBytes int

	// MaxTurnBytes bounds the results of one turn together, so that they fit in the payload that takes them
	// to the model. Past it, the largest give way to errors that say so. The default is MaxPayloadBytes.
	MaxTurnBytes int
}

const (
	minPayloadBytes = 16 << 10
	maxAccessBytes  = 64 << 10 // of the principal and scopes, which go beside every call

	safeAttempts = 10 // of an activity that is safe to repeat: about five minutes, to outlast a deployment
)

// Definitions returns the tools that the principal and scopes may use, as one of the workers has them now.
func (d Dispatcher) Definitions(ctx workflow.Context) ([]tool.Definition, error) {
	s, err := d.session(ctx)
	if err == nil {
		err = s.serve(ctx)
	}
	if err != nil {
		return nil, err
	}
	var definitions []tool.Definition
	request := definitionsRequest{Access: s.access(), MaxBytes: s.MaxPayloadBytes}
	if err := s.ask(ctx, definitionsActivity, request, &definitions); err != nil {
		return nil, fmt.Errorf("temporaltool: getting the definitions: %w", err)
	}
	return definitions, nil
}

// session is a Dispatcher with its defaults filled in, in use by a workflow.
type session struct {
	Dispatcher
	*state
}

// session checks the settings.
func (d Dispatcher) session(ctx workflow.Context) (*session, error) {
	d.TaskQueue = cmp.Or(d.TaskQueue, workflow.GetInfo(ctx).TaskQueueName)
	d.MaxAttempts = cmp.Or(d.MaxAttempts, 3)
	d.HeartbeatTimeout = cmp.Or(d.HeartbeatTimeout, 30*time.Second)
	d.MaxPayloadBytes = cmp.Or(d.MaxPayloadBytes, 2_000_000)
	d.MaxTurnBytes = cmp.Or(d.MaxTurnBytes, d.MaxPayloadBytes)
	switch {
	case d.MaxAttempts < 0 || d.HeartbeatTimeout < 0 || d.ScheduleToStartTimeout < 0:
		return nil, errors.New("temporaltool: MaxAttempts, HeartbeatTimeout and ScheduleToStartTimeout cannot be negative")
	case d.MaxPayloadBytes < minPayloadBytes:
		return nil, fmt.Errorf("temporaltool: MaxPayloadBytes must be at least %d", minPayloadBytes)
	case d.MaxTurnBytes < minPayloadBytes:
		return nil, fmt.Errorf("temporaltool: MaxTurnBytes must be at least %d", minPayloadBytes)
	case !utf8.ValidString(d.Principal + " " + strings.Join(d.Scopes, " ")):
		// JSON would replace the faulty bytes, and so could make two principals one.
		return nil, errors.New("temporaltool: Principal and Scopes must be valid UTF-8")
	case encodedSize(d.access()) > maxAccessBytes:
		return nil, fmt.Errorf("temporaltool: Principal and Scopes take more than %d bytes", maxAccessBytes)
	}
	return &session{d, stateOf(ctx)}, nil
}

func (d Dispatcher) access() access { return access{Principal: d.Principal, Scopes: d.Scopes} }

// ask runs an activity that runs no tool, and so is always safe to retry.
func (d Dispatcher) ask(ctx workflow.Context, name string, request, reply any) error {
	ctx = workflow.WithActivityOptions(ctx, d.activityOptions(guardTime, safeAttempts))
	return workflow.ExecuteActivity(ctx, name, request).Get(ctx, reply)
}

func (d Dispatcher) activityOptions(limit time.Duration, attempts int32) workflow.ActivityOptions {
	return workflow.ActivityOptions{
		TaskQueue:              d.TaskQueue,
		ScheduleToStartTimeout: d.ScheduleToStartTimeout,
		StartToCloseTimeout:    limit + reportTime,
		HeartbeatTimeout:       d.HeartbeatTimeout,
		RetryPolicy:            &temporal.RetryPolicy{MaximumAttempts: attempts, NonRetryableErrorTypes: []string{errPayloadSize}},
	}
}
