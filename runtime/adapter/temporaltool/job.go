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
	*session
	call    call
	step    step
	outcome outcome
}

func (j *job) name() string { return cmp.Or(j.step.Tool, j.call.Name) }

func (j *job) run(ctx workflow.Context) {
	attempts := int32(1)
	if j.step.Repeatable {
		attempts = j.MaxAttempts
	}
	asked := workflow.Now(ctx)
	j.outcome = j.send(ctx, request{Call: &j.call, Attempts: attempts})
	if first := j.outcome; first.Pending != nil {
		j.outcome = j.seekApproval(ctx, first.Pending, deadline(first, asked, workflow.Now(ctx)))
		j.outcome.Repairs = first.Repairs
		j.outcome.Abandoned = j.outcome.Abandoned || first.Abandoned
	}
	j.outcome.Name = cmp.Or(j.outcome.Name, j.name())
}

// deadline is when o's Pending expires by the workflow's clock, which under test is days from the worker's.
func deadline(o outcome, asked, now time.Time) time.Time {
	made := o.Pending.Expires.Add(-o.ApprovalTTL) // by the worker's clock; in truth it lies between asked and now
	return asked.Add(min(max(made.Sub(asked), 0), now.Sub(asked))).Add(o.ApprovalTTL)
}

// seekApproval sends the answer in one attempt, whatever the hints: one approval is good for one run.
func (j *job) seekApproval(ctx workflow.Context, p *tool.Pending, deadline time.Time) outcome {
	answer, err := j.approvals.await(ctx, p, deadline, j.MaxPayloadBytes)
	if err != nil {
		return outcome{Err: canceledBeforeRun(j.name())}
	}
	j.step.Repeatable = false // After a long wait, the recorded hint may be out of date.
	o := j.send(ctx, request{Pending: p, Approved: answer.approved, Reason: answer.reason, Attempts: 1})
	if !answer.approved && (o.Err == nil || o.Err.Kind != tool.KindDenied) {
		// The worker is told only so that middleware sees it. It is a denial whatever became of that.
		return outcome{Err: &tool.Error{Kind: tool.KindDenied, Message: message.Denied(j.name(), cmp.Or(answer.reason, message.NotApproved))}}
	}
	return o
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
		err := workflow.ExecuteActivity(ctx, callActivity, req).Get(ctx, &o)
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
