package temporaltool

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/internal/message"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The query and the updates that a workflow has from its first use of a [Dispatcher].
// An update is rejected, and leaves no trace in the history, unless its call is waiting.
const (
	// ApprovalsQuery returns a []Approval: the calls that wait, oldest first, as many as one payload holds.
	ApprovalsQuery = "toolgen_approvals"

	// ApproveUpdate takes the ID of an [Approval], and lets its call run once.
	ApproveUpdate = "toolgen_approve"

	// DeclineUpdate takes the ID of an [Approval], and optionally a reason of up to 2,048 bytes for the model.
	DeclineUpdate = "toolgen_decline"
)

// Approval is a call that waits for a person's answer.
type Approval struct {
	ID        string    `json:"id"` // that of its [tool.Pending]
	Tool      string    `json:"tool"`
	Arguments string    `json:"arguments"` // JSON, for a program to read
	Display   string    `json:"display"`   // what to show the person; see [tool.Pending.Display]
	Principal string    `json:"principal"`
	Expires   time.Time `json:"expires"` // when it becomes a denial; see [tool.ApprovalTTL]
}

func approvalOf(p *tool.Pending) Approval {
	return Approval{ID: p.ID, Tool: p.Tool, Arguments: p.Arguments, Display: p.Display(), Principal: p.Principal, Expires: p.Expires}
}

// approvals holds the waiting calls of one run of a workflow.
type approvals struct {
	serving bool
	waiting []*waiter
}

type waiter struct {
	pending  *tool.Pending
	deadline time.Time
	maxBytes int
	answer   *answer
}

type answer struct {
	approved bool
	reason   string
}

func (a *approvals) serve(ctx workflow.Context) error {
	if a.serving {
		return nil
	}
	a.serving = true
	// A handler follows its validator without yielding, so of two answers the second finds nothing waiting.
	return errors.Join(
		workflow.SetQueryHandler(ctx, ApprovalsQuery, a.list),
		workflow.SetUpdateHandlerWithOptions(ctx, ApproveUpdate,
			func(ctx workflow.Context, id string) error { return a.settle(ctx, id, answer{approved: true}) },
			workflow.UpdateHandlerOptions{Validator: func(ctx workflow.Context, id string) error { return a.validate(ctx, id, "") }}),
		workflow.SetUpdateHandlerWithOptions(ctx, DeclineUpdate,
			func(ctx workflow.Context, id, reason string) error { return a.settle(ctx, id, answer{reason: reason}) },
			workflow.UpdateHandlerOptions{Validator: a.validate}),
	)
}

// await lists p until it is answered or the deadline passes. It fails if ctx is canceled first.
func (a *approvals) await(ctx workflow.Context, p *tool.Pending, deadline time.Time, maxBytes int) (answer, error) {
	w := &waiter{pending: p, deadline: deadline, maxBytes: maxBytes}
	a.waiting = append(a.waiting, w)
	options := workflow.AwaitOptions{
		Timeout:      max(deadline.Sub(workflow.Now(ctx)), time.Millisecond),
		TimerOptions: workflow.TimerOptions{Summary: "approval of " + p.Tool},
	}
	_, err := workflow.AwaitWithOptions(ctx, options, func() bool { return w.answer != nil })
	a.waiting = slices.DeleteFunc(a.waiting, func(other *waiter) bool { return other == w })
	if w.answer != nil {
		return *w.answer, nil
	}
	return answer{reason: message.Expired}, err
}

func (a *approvals) list() ([]Approval, error) {
	listed, size := []Approval{}, 0
	for _, w := range a.waiting {
		approval := approvalOf(w.pending)
		approval.Expires = w.deadline.UTC()
		if size += encodedSize(approval) + len(","); size > w.maxBytes && len(listed) > 0 {
			break
		}
		listed = append(listed, approval)
	}
	return listed, nil
}

func (a *approvals) find(ctx workflow.Context, id string) (*waiter, error) {
	for _, w := range a.waiting {
		if w.pending.ID == id && w.answer == nil && workflow.Now(ctx).Before(w.deadline) {
			return w, nil
		}
	}
	return nil, fmt.Errorf("no call waits for approval with the ID %q: it was answered, has expired, or never existed",
		wire.Excerpt(id, labelBytes))
}

func (a *approvals) validate(ctx workflow.Context, id, reason string) error {
	if len(reason) > messageBytes {
		return fmt.Errorf("the reason is %d bytes, past the limit of %d", len(reason), messageBytes)
	}
	_, err := a.find(ctx, id)
	return err
}

func (a *approvals) settle(ctx workflow.Context, id string, given answer) error {
	w, err := a.find(ctx, id)
	if err == nil {
		w.answer = &given
	}
	return err
}
