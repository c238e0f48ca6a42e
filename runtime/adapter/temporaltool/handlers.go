package temporaltool

import (
	"errors"
	"fmt"
	"slices"

	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/internal/wire"
)

// waiter is a question that is open to the query and the updates.
type waiter struct {
	question
	maxBytes int
	answer   *answer // nil while it is listed
}

type answer struct {
	approved         bool
	reason, reviewer string

	senderWaits bool  // its update has yet to complete
	judged      bool  // err is known
	err         error // why the answer did not count
}

func (s *state) serve(ctx workflow.Context) error {
	if s.serving {
		return nil
	}
	s.serving = true
	// A handler follows its validator without yielding, so of two answers the second finds nothing waiting.
	return errors.Join(
		workflow.SetQueryHandler(ctx, ApprovalsQuery, s.list),
		workflow.SetUpdateHandlerWithOptions(ctx, ApproveUpdate,
			func(ctx workflow.Context, id, reviewer string) error {
				return s.settle(ctx, id, &answer{approved: true, reviewer: reviewer})
			},
			workflow.UpdateHandlerOptions{Validator: func(ctx workflow.Context, id, reviewer string) error {
				return s.validate(ctx, id, "", reviewer)
			}}),
		workflow.SetUpdateHandlerWithOptions(ctx, DeclineUpdate,
			func(ctx workflow.Context, id, reason, reviewer string) error {
				return s.settle(ctx, id, &answer{reason: reason, reviewer: reviewer})
			},
			workflow.UpdateHandlerOptions{Validator: s.validate}),
	)
}

func (s *state) removeWaiter(w *waiter) {
	s.waiting = slices.DeleteFunc(s.waiting, func(other *waiter) bool { return other == w })
}

func (s *state) list() ([]Approval, error) {
	listed, size := []Approval{}, 0
	for _, w := range s.waiting {
		if w.answer != nil {
			continue
		}
		approval := approvalOf(w.Pending)
		approval.Expires, approval.Refusal = w.Deadline.UTC(), w.Refusal
		if size += encodedSize(approval) + len(","); size > w.maxBytes && len(listed) > 0 {
			break
		}
		listed = append(listed, approval)
	}
	return listed, nil
}

func (s *state) find(ctx workflow.Context, id string) (*waiter, error) {
	for _, w := range s.waiting {
		if w.Pending.ID == id && w.answer == nil && workflow.Now(ctx).Before(w.Deadline) {
			return w, nil
		}
	}
	return nil, fmt.Errorf("no call waits for approval with the ID %q: it was answered, has expired, or never existed",
		wire.Excerpt(id, labelBytes))
}

func (s *state) validate(ctx workflow.Context, id, reason, reviewer string) error {
	switch {
	case len(reason) > messageBytes:
		return fmt.Errorf("the reason is %d bytes, past the limit of %d", len(reason), messageBytes)
	case len(reviewer) > labelBytes:
		return fmt.Errorf("the reviewer's name is %d bytes, past the limit of %d", len(reviewer), labelBytes)
	}
	_, err := s.find(ctx, id)
	return err
}

func (s *state) settle(ctx workflow.Context, id string, given *answer) error {
	w, err := s.find(ctx, id)
	if err != nil {
		return err
	}
	w.answer = given
	if !isStored(w.Pending) || !s.upgrade(ctx) {
		return nil
	}
	given.senderWaits = true
	awaitPatiently(ctx, func() bool { return given.judged })
	given.senderWaits = false
	return given.err
}

// reply completes the answer's update, which would be lost if the workflow ended first.
func (a *answer) reply(ctx workflow.Context, err error) {
	a.judged, a.err = true, err
	awaitPatiently(ctx, func() bool { return !a.senderWaits })
}

// awaitPatiently waits even if ctx is canceled.
func awaitPatiently(ctx workflow.Context, done func() bool) {
	patient, _ := workflow.NewDisconnectedContext(ctx)
	_ = workflow.Await(patient, done)
}
