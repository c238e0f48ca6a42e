package temporaltool

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"reflect"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"

	"github.com/toolgen/toolgen/runtime/internal/message"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Register makes a worker run the calls that workflows send to its task queue.
// A worker takes one dispatcher: give another its own task queue, or join their sets.
func Register(w worker.ActivityRegistry, d *tool.Dispatcher) {
	if d == nil {
		panic("temporaltool: Register needs a dispatcher")
	}
	a := activities{d}
	w.RegisterActivityWithOptions(a.toolgenDefinitions, activity.RegisterOptions{Name: definitionsActivity})
	w.RegisterActivityWithOptions(a.toolgenPlan, activity.RegisterOptions{Name: planActivity})
	w.RegisterActivityWithOptions(a.toolgenCall, activity.RegisterOptions{Name: callActivity})
}

type idempotencyKey struct{}

// IdempotencyKey returns a key for the call that ctx belongs to, to hand to a
// service that drops repeated requests. It is the same for each attempt, and differs
// between calls, whatever their IDs. It is 26 letters and digits, or "" if the call
// did not come from a workflow. It can be named in an inject directive, where
// [tool.IdempotencyKey] gives the same, and needs no import of Temporal.
func IdempotencyKey(ctx context.Context) string {
	key, _ := ctx.Value(idempotencyKey{}).(string)
	return key
}

// activities has a prefix on its methods because the SDK makes each Go name an
// alias, which would capture an application's activity of the same name.
type activities struct{ d *tool.Dispatcher }

func (a activities) toolgenDefinitions(ctx context.Context, req definitionsRequest) ([]tool.Definition, error) {
	defer startHeartbeat(ctx).stop()
	definitions := a.d.Definitions(req.Access.grant(ctx))
	if size := encodedSize(definitions); size > req.MaxBytes {
		return nil, temporal.NewNonRetryableApplicationError(fmt.Sprintf(
			"the definitions take %d bytes, past the limit of %d; hide some with tool.OnDemand", size, req.MaxBytes), "", nil)
	}
	return definitions, nil
}

func (a activities) toolgenPlan(calls []call) (plan, error) {
	settings := a.d.Settings()
	p := plan{Concurrency: settings.Concurrency, HaltOnFailure: settings.HaltOnFailure}
	for _, c := range calls {
		s := a.stepFor(c.toolCall())
		s.Key = rand.Text()
		p.Steps = append(p.Steps, s)
	}
	return p, nil
}

func (a activities) stepFor(c tool.Call) step {
	def, found := a.d.Lookup(c)
	if !found {
		return step{}
	}
	return step{
		Tool: def.Name, Timeout: def.Timeout,
		Writes: def.ReadOnly != tool.Yes, Repeatable: def.ReadOnly == tool.Yes || def.Idempotent == tool.Yes,
	}
}

func (a activities) toolgenCall(ctx context.Context, req request) (outcome, error) {
	beat := startHeartbeat(ctx)
	defer beat.stop()
	info := activity.GetInfo(ctx)
	canRetry := info.Attempt < req.Attempts
	req, stored := req.received()

	here := a.stepFor(req.toolCall())
	switch {
	case here.Tool == "" && req.Step.Tool != "" && (canRetry || req.CanResend):
		beat.attemptEnded()
		return outcome{}, temporal.NewApplicationError("this worker has no tool "+req.Step.Tool, errMissingTool)
	case stored && a.d.Settings().Store == nil:
		return outcome{}, temporal.NewApplicationError("this worker has no store of approvals", errMissingStore)
	}
	refusal := req.unsafeFor(here, info.Attempt > 1 && !stored)
	wasReset := !stored && req.followsReset(info.WorkflowExecution.RunID)
	if wasReset && req.Approved {
		refusal = afterReset(req.Pending.Tool)
	}

	var batch tool.Batch // It knows what middleware may have kept out of the result.
	result := a.dispatch(tool.WithProgress(ctx, beat.report), &batch, req, refusal)
	if result.Err != nil && result.Err.Stack != "" {
		activity.GetLogger(ctx).Error("A tool call panicked.", "Tool", result.Name, "Stack", result.Err.Stack)
	}
	canceled := temporal.IsCanceledError(context.Cause(ctx)) && result.Err != nil && result.Err.Kind == tool.KindCanceled
	o := outcomeOf(result, req)
	o.Abandoned, o.Failed = batch.Halted()

	switch {
	case stored:
		record := a.recordOf(ctx, req.Pending.ID)
		if record.State == "" && result.Err == nil {
			record.State = tool.StateFinished
		}
		notTaken := record.State == tool.StateWaiting && (!req.Approved || ctx.Err() != nil)
		if canRetry && !canceled && (record.State == "" || notTaken) {
			return outcome{}, temporal.NewApplicationError("the answer is not known to be in the store", errUnrecorded)
		}
		o = o.withRecord(record, req.Step)
	case canRetry && !canceled && transient(result.Err):
		if !interrupted(result.Err) && !o.Abandoned {
			beat.attemptEnded()
		}
		return outcome{}, retryError(result.Err)
	default:
		o.Abandoned = o.Abandoned || beat.ended < info.Attempt-1
	}
	if wasReset {
		o.Run = info.WorkflowExecution.RunID
	}
	if o.Pending != nil {
		return a.asked(ctx, req, o), nil
	}
	if req.Pending == nil && ctx.Err() != nil {
		a.withdraw(ctx, req, "its call was interrupted.") // That may have come just after the question was recorded.
	}
	if o = o.fitted(req.MaxBytes, here); canceled {
		return outcome{}, temporal.NewCanceledError(o)
	}
	return o, nil
}

func (r request) toolCall() tool.Call {
	if p := r.Pending; p != nil {
		return tool.Call{ID: p.CallID, Name: p.Tool, Arguments: []byte(p.Arguments)}
	}
	return r.Call.toolCall()
}

// unsafeFor returns why the tool, as this worker has it, must not run the way the workflow planned; or nil.
func (r request) unsafeFor(here step, mayHaveRun bool) *tool.Error {
	switch {
	case r.Pending != nil && !r.Approved:
		return nil
	case mayHaveRun && r.Step.Writes && here.changes():
		// It has stopped being idempotent, or an operator or an interceptor has forced a retry.
		return &tool.Error{Kind: tool.KindCanceled, MayHaveTakenEffect: true,
			Message: here.Tool + " did not finish, and is not safe to start again."}
	case here.Writes && !r.Step.Writes, here.changes() && r.Step.Repeatable:
		return &tool.Error{Kind: tool.KindCanceled,
			Message: here.Tool + " did not run, because the tool was updated while the call waited. Call it again."}
	}
	return nil
}

func (a activities) dispatch(ctx context.Context, batch *tool.Batch, req request, refusal *tool.Error) tool.Result {
	// The dispatcher gives up before Temporal does, since only it knows whether the tool had started.
	ctx, cancel := context.WithDeadline(ctx, activity.GetInfo(ctx).Deadline.Add(-reportTime))
	defer cancel()
	ctx = context.WithValue(req.Access.grant(ctx), idempotencyKey{}, req.Step.Key)
	if req.Reviewer != "" {
		ctx = tool.WithReviewer(ctx, req.Reviewer)
	}
	switch {
	case refusal != nil || req.Pending == nil:
		call := req.toolCall().Refuse(refusal)
		call.IdempotencyKey = req.Step.Key
		return batch.Dispatch(ctx, a.d, call)
	case req.Approved:
		return batch.Resume(ctx, a.d, *req.Pending)
	default:
		return a.d.Decline(ctx, *req.Pending, req.Reason)
	}
}

// failType is that of the errors which [tool.Fail] makes.
var failType = reflect.TypeOf(tool.Fail(""))

// transient reports whether another attempt may end otherwise. An error with no cause is a verdict: a
// refusal, or a result that is too large or cannot be encoded. So is tool.Fail, unless Temporal's own error is beside it.
func transient(err *tool.Error) bool {
	if err == nil {
		return false
	}
	app, hasOwn := errors.AsType[*temporal.ApplicationError](err)
	if hasOwn && app.NonRetryable() || !hasOwn && err.Kind == tool.KindFailed && errors.As(err, reflect.New(failType).Interface()) {
		return false
	}
	return err.Kind == tool.KindPanic || err.Unwrap() != nil && (err.Kind == tool.KindFailed || interrupted(err))
}

// retryError holds only what the model may see, since Temporal keeps it.
func retryError(err *tool.Error) error {
	var delay time.Duration
	if app, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		delay = app.NextRetryDelay()
	}
	return temporal.NewApplicationErrorWithOptions(message.CutMiddle(err.Error(), messageBytes), string(err.Kind),
		temporal.ApplicationErrorOptions{NextRetryDelay: delay})
}

// interrupted reports whether the tool may still be running.
func interrupted(err *tool.Error) bool {
	return err != nil && (err.Kind == tool.KindTimeout || err.Kind == tool.KindCanceled)
}
