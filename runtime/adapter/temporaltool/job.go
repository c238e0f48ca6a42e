package temporaltool

import (
	"cmp"
	"errors"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/internal/message"
	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	untimedLimit = 10 * time.Minute // for an attempt of a tool that has no timeout
	guardTime    = time.Minute      // beside a tool's timeout, for middleware, inject functions and an approver
	reportTime   = 10 * time.Second // for the worker to say that the time is up
)

// job is one call of a turn, in the workflow.
type job struct {
	*batch
	call    call
	sum     uint32 // of the call, to tell that a paused turn is continued with the same
	step    step
	outcome *outcome // nil until it has been sent
	waiter  *waiter  // nil unless it waits for approval
}

func (j *job) name() string { return cmp.Or(j.step.Tool, j.call.Name) }

// run does what is left to do, which after a pause may be nothing.
func (j *job) run(ctx workflow.Context) {
	if j.outcome == nil {
		attempts := int32(1)
		if j.step.Repeatable {
			attempts = j.MaxAttempts
		}
		asked := workflow.Now(ctx)
		j.outcome = new(j.send(ctx, request{Call: &j.call, Attempts: attempts}))
		if j.outcome.Pending != nil {
			j.waiter = &waiter{question: questionIn(ctx, *j.outcome, asked), maxBytes: j.MaxPayloadBytes}
			j.waiting, j.outcome.Pending = append(j.waiting, j.waiter), nil
		}
	}
	if j.waiter != nil {
		if o := j.seekApproval(ctx); o != nil {
			o.Repairs, o.Abandoned = j.outcome.Repairs, o.Abandoned || j.outcome.Abandoned
			j.outcome, j.waiter = o, nil
		}
	}
	j.outcome.Name = cmp.Or(j.outcome.Name, j.name())
}

// send runs req as an activity. A request with one attempt is sent again only if it certainly has not run.
func (j *job) send(ctx workflow.Context, req request) outcome {
	const resends = 4
	req.Access, req.Step, req.MaxBytes = j.access(), j.step, j.MaxPayloadBytes
	limit := untimedLimit
	if j.step.Timeout > 0 {
		limit = j.step.Timeout + guardTime
	}
	options := j.activityOptions(limit, req.Attempts)
	options.WaitForCancellation = true // Only the worker knows how far the tool got.
	options.Summary = wire.Excerpt(j.name(), 64)
	ctx = workflow.WithActivityOptions(ctx, options)

	release := j.reserve(ctx, req.size(), j.MaxPayloadBytes)
	defer release()
	for try := 0; ctx.Err() == nil; try++ {
		req.CanResend = req.Attempts == 1 && try < resends
		var o outcome
		err := workflow.ExecuteActivity(ctx, callActivity, req.forWorker(ctx)).Get(ctx, &o)
		switch {
		case err == nil:
			return o
		case req.CanResend && turnedAway(err):
			_ = workflow.Sleep(ctx, time.Second<<try)
		default:
			return j.failure(ctx, err, req.Attempts > 1)
		}
	}
	return outcome{Err: canceledBeforeRun(j.name())}
}

// size counts only what the caller gave, so that a new field does not change what a replay decides.
func (r request) size() int {
	return encodedSize(r.Access) + encodedSize(string(r.toolCall().Arguments))
}

func errorType(err error) string {
	if app, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return app.Type()
	}
	return ""
}

// turnedAway reports whether the activity went to a worker of a version that cannot run it.
func turnedAway(err error) bool {
	return errorType(err) == errMissingTool || errorType(err) == errNotRegistered
}

// failure explains an activity that gave no result. If it was retried, err tells only of the last attempt.
func (j *job) failure(ctx workflow.Context, err error, retried bool) outcome {
	name := j.name()
	if canceled, ok := errors.AsType[*temporal.CanceledError](err); ok {
		var o outcome
		if canceled.HasDetails() && canceled.Details(&o) == nil && o.Err != nil {
			return o
		}
		if failed, ok := errors.AsType[*temporal.ActivityError](err); ok && failed.StartedEventID() == 0 && !retried {
			return outcome{Err: canceledBeforeRun(name)}
		}
		return j.unfinished(tool.KindCanceled, message.Canceled(name, true))
	}

	workflow.GetLogger(ctx).Warn("A tool call gave no result.", "Tool", name, "Error", err)
	if timeout, ok := errors.AsType[*temporal.TimeoutError](err); ok {
		switch {
		case timeout.TimeoutType() == enums.TIMEOUT_TYPE_SCHEDULE_TO_START && !retried:
			return outcome{Err: &tool.Error{Kind: tool.KindTimeout, Message: name + " timed out before it ran: no worker took the call."}}
		case timeout.TimeoutType() == enums.TIMEOUT_TYPE_HEARTBEAT:
			return j.unfinished(tool.KindTimeout, name+" gave no result, because its worker stopped responding.")
		}
		return j.unfinished(tool.KindTimeout, message.TimedOut(name, true))
	}
	switch {
	case turnedAway(err) && !retried:
		return outcome{Err: unreachable(name)}
	case errorType(err) == errPayloadSize:
		return outcome{Err: unsendable(name, j.step, "it is past the server's size limit")}
	}
	o := j.unfinished(tool.KindFailed, name+" gave no result, because of an internal error.")
	o.Abandoned = true
	return o
}

func (j *job) unfinished(kind tool.Kind, text string) outcome {
	return outcome{Err: &tool.Error{Kind: kind, Message: text, MayHaveTakenEffect: j.step.changes()}}
}

func canceledBeforeRun(name string) *tool.Error {
	return &tool.Error{Kind: tool.KindCanceled, Message: message.Canceled(name, false)}
}

func unreachable(name string) *tool.Error {
	return &tool.Error{Kind: tool.KindFailed, Message: name + " did not run, because the tools cannot be reached."}
}
