package temporaltool

import (
	"context"
	"time"

	"go.temporal.io/sdk/activity"

	"github.com/toolgen/toolgen/runtime/tool"
)

// What a worker does about approvals, beyond what the dispatcher does.

// asked returns o, which has a Pending, as the workflow is to wait for it; or a refusal if it is too large.
func (a activities) asked(ctx context.Context, req request, o outcome) outcome {
	o.Pending, o.Run = new(*o.Pending), activity.GetInfo(ctx).WorkflowExecution.RunID
	if a.d.Settings().Store != nil {
		o.Pending.Checksum = storedMark + o.Pending.Checksum
	}
	size := max(encodedSize(o), encodedSize([]Approval{approvalOf(o.Pending)}))
	if size <= req.MaxBytes {
		return o
	}
	a.withdraw(ctx, req, "its request for approval is too large.")
	return outcome{Name: o.Name, Err: tooLarge(o.Name, "its request for approval", size, req.MaxBytes)}
}

// withdraw declines the approval that req may have left in the store, and that no workflow will wait for.
func (a activities) withdraw(ctx context.Context, req request, reason string) {
	if a.d.Settings().Store == nil {
		return
	}
	if record := a.recordOf(ctx, req.Step.Key); record.State == tool.StateWaiting {
		a.d.Decline(req.Access.grant(ctx), record.Pending, reason)
	}
}

// followsReset reports whether r answers a question of another run than this one. A reset
// sends a run's updates again, so the answer may be one that has already run its call.
func (r request) followsReset(run string) bool { return r.Run != "" && r.Run != run }

func afterReset(name string) *tool.Error {
	return &tool.Error{Kind: tool.KindDenied, Message: "The workflow was reset, and " + name +
		" may have run before that. Check that it has not, and approve it again."}
}

// recordOf returns what the store holds of an approval. Its State is empty if the store fails.
func (a activities) recordOf(ctx context.Context, id string) tool.Approval {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), reportTime-time.Second)
	defer cancel()
	record, found, err := tool.FindApproval(ctx, a.d.Settings().Store, id)
	if err != nil {
		activity.GetLogger(ctx).Warn("The record of an approval cannot be read.", "ID", id, "Error", err)
	} else if !found {
		record.State = tool.StateExpired // Old records are removed by when they expire.
	}
	return record
}

// withRecord completes the outcome of an answer from its record, as that is afterwards.
func (o outcome) withRecord(record tool.Approval, s step) outcome {
	o.State = record.State
	if o.Err == nil || o.State != tool.StateStarted && o.State != tool.StateFinished {
		return o
	}
	o.Abandoned = o.Abandoned || o.State == tool.StateStarted
	first := record.Outcome
	if isRecorded := first != nil && first.Err != nil && first.Err.Kind == o.Err.Kind; !isRecorded && !o.Err.MayHaveTakenEffect {
		// Middleware or a scope has refused this answer, which does not undo the first. The record's outcome is not for this caller.
		text := o.Name + " was approved and has started, but its result cannot be given. Asking for it gave: " + o.result().Text()
		o.Err, o.Text = &tool.Error{Kind: tool.KindFailed, Message: text, MayHaveTakenEffect: s.Writes}, ""
	}
	return o
}
