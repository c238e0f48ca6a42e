package temporaltool

import (
	"cmp"
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/internal/message"
	"github.com/toolgen/toolgen/runtime/tool"
)

// How a job waits for approval, and what it makes of the answer.

const withdrawn = "its workflow was canceled."

// questionIn returns the question of an outcome that has a Pending. Its call was sent at the time asked.
func questionIn(ctx workflow.Context, o outcome, asked time.Time) question {
	return question{
		Pending: o.Pending, Deadline: deadline(o, asked, workflow.Now(ctx)),
		Run: cmp.Or(o.Run, workflow.GetInfo(ctx).OriginalRunID), // A worker of the first release names no run.
	}
}

// deadline is when o's Pending expires by the workflow's clock, which under test is days from the worker's.
func deadline(o outcome, asked, now time.Time) time.Time {
	made := o.Pending.Expires.Add(-o.ApprovalTTL) // by the worker's clock; in truth it lies between asked and now
	return asked.Add(min(max(made.Sub(asked), 0), now.Sub(asked))).Add(o.ApprovalTTL)
}

// seekApproval waits until an answer counts, and returns what came of it. It returns nil if the turn pauses first.
func (j *job) seekApproval(ctx workflow.Context) *outcome {
	w := j.waiter
	defer j.removeWaiter(w)
	j.step.Repeatable = false // After a long wait, the recorded hint may be out of date.
	if needsThisRelease(w.Pending) {
		j.upgrade(ctx)
	}
	for {
		options := workflow.AwaitOptions{
			Timeout:      max(w.Deadline.Sub(workflow.Now(ctx)), time.Millisecond),
			TimerOptions: workflow.TimerOptions{Summary: "approval of " + w.Pending.Tool},
		}
		woken, err := workflow.AwaitWithOptions(ctx, options, func() bool { return w.answer != nil || j.pauses() })
		isLast := w.answer == nil // Nobody has answered, and nobody can any more.
		switch {
		case !isLast:
		case err != nil || ctx.Err() != nil && woken:
			w.answer = &answer{reason: withdrawn}
		case woken:
			return nil
		default:
			w.answer = &answer{reason: message.Expired}
		}

		given, send := w.answer, j.sendAnswer
		if isStored(w.Pending) && j.upgrade(ctx) {
			send = j.sendStoredAnswer
		}
		o, stillWaits := send(ctx, given, isLast)
		if !stillWaits {
			given.reply(ctx, overruled(given, o.State))
			return &o
		}
		w.answer, w.Refusal = nil, message.CutMiddle(o.result().Text(), messageBytes)
		given.reply(ctx, temporal.NewApplicationError("the approval still waits: "+w.Refusal, errAnswerRefused))
	}
}

func (j *job) answerRequest(given *answer, attempts int32) request {
	return request{
		Pending: j.waiter.Pending, Run: j.waiter.Run, Attempts: attempts,
		Approved: given.approved, Reason: given.reason, Reviewer: given.reviewer,
	}
}

// sendAnswer makes one attempt, whatever the hints: with no store, nothing else keeps one approval to one run.
func (j *job) sendAnswer(ctx workflow.Context, given *answer, isLast bool) (o outcome, stillWaits bool) {
	w, name := j.waiter, j.name()
	if isLast && given.reason == withdrawn {
		o.Err = canceledBeforeRun(name)
	} else if o = j.send(ctx, j.answerRequest(given, 1)); !given.approved {
		o = j.asDenial(o, given)
	}
	if o.Run != "" && j.upgrade(ctx) {
		w.Run, w.WasReset = o.Run, true
		if given.approved {
			return o, true
		}
	}
	if w.WasReset && !given.approved {
		text := name + " was not approved after its workflow was reset, and may have run before that"
		o = outcome{Err: &tool.Error{
			Kind: o.Err.Kind, Message: message.WithReason(text, given.reason), MayHaveTakenEffect: j.step.Writes,
		}}
	}
	return o, false
}

// asDenial is for a decline, of which the worker is told only so that middleware sees it.
func (j *job) asDenial(o outcome, given *answer) outcome {
	if o.Err != nil && o.Err.Kind == tool.KindDenied {
		return o
	}
	text := message.Denied(j.name(), cmp.Or(given.reason, message.NotApproved))
	return outcome{Err: &tool.Error{Kind: tool.KindDenied, Message: text}, State: o.State, Run: o.Run}
}

// sendStoredAnswer is retried, since the store runs a call once and repeats its outcome. Only
// the store knows whether the call has run, as it may have been answered elsewhere.
func (j *job) sendStoredAnswer(ctx workflow.Context, given *answer, isLast bool) (o outcome, stillWaits bool) {
	if !given.approved { // The record must not be left waiting.
		ctx, _ = workflow.NewDisconnectedContext(ctx)
	}
	o = j.send(ctx, j.answerRequest(given, safeAttempts))
	switch name := j.name(); {
	case o.State == tool.StateStarted || o.State == tool.StateFinished:
	case o.State == tool.StateDeclined || o.State == tool.StateExpired:
		if isLast && given.reason == withdrawn {
			o.Err, o.Text = canceledBeforeRun(name), ""
		} else if !given.approved {
			o = j.asDenial(o, given)
		}
	case isLast:
		o = j.unfinished(tool.KindFailed, name+" gave no result, because the record of its approval cannot be reached.")
	default:
		return o, true
	}
	return o, false
}

// overruled returns an error if the store has ended in another state than the answer asked for.
func overruled(given *answer, state tool.ApprovalState) error {
	approved := state == tool.StateStarted || state == tool.StateFinished
	switch {
	case state == "" || given.approved == approved:
		return nil
	case state == tool.StateExpired:
		return errors.New("the approval has expired")
	case approved:
		return errors.New("the call was already approved, and the first answer stands")
	}
	return errors.New("the call was already declined, and the first answer stands")
}
