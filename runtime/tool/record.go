package tool

import (
	"context"
	"errors"
	"time"
)

// KeepApprovals records each approval in store: the call, who answered and when, and what came of it.
// Dispatchers that share a store can answer each other's approvals. It takes the place of [SingleUse].
//
//   - A [Pending] that the store does not hold, exactly as it is, is denied.
//   - An approval runs at most once, and the first answer stands. A later answer gets the first one's outcome, if
//     it has the principal, scopes and bound values. While there is none, it is told that the call may have taken effect.
//   - An answer that is refused before the tool starts, as by middleware, leaves the approval waiting. Its
//     [Result] then has the Pending again. Middleware that returns a success in place of the tool uses it up.
//   - If the store fails, the call does not run.
//
// The decisions of an [Approver] are recorded too.
func KeepApprovals(store Store) Option {
	if store == nil {
		panic("tool: KeepApprovals needs a Store")
	}
	return func(c *config) { c.store = store }
}

// Approval is the record of one call that needed approval.
type Approval struct {
	Pending  Pending // what was asked, and for which principal; hand it to Resume or Decline
	State    ApprovalState
	Reviewer string // who answered, if they were named; see [WithReviewer]

	// When the approval was asked for, when it was answered, and when its outcome was known. Each is zero until then.
	Asked, Answered, Finished time.Time

	// Outcome is the denial of a declined call, or the tool's result as middleware was given it. It is nil until Finished.
	Outcome *Result

	revision int // of its Record; 0 if it is not stored yet
}

// ApprovalState is how far an [Approval] has come.
type ApprovalState string

// The states of an [Approval].
const (
	StateWaiting  ApprovalState = "waiting"
	StateExpired  ApprovalState = "expired" // it was never answered
	StateDeclined ApprovalState = "declined"
	StateStarted  ApprovalState = "started"  // approved, with no outcome: it is running, or its process died, and it may have taken effect
	StateFinished ApprovalState = "finished" // approved; its Outcome may be an error
)

func (a *Approval) isAnswered() bool {
	return a.State != "" && a.State != StateWaiting && a.State != StateExpired
}

// FindApproval returns the approval whose [Pending] has that ID.
func FindApproval(ctx context.Context, store Store, id string) (a Approval, found bool, err error) {
	r, found, err := store.Get(ctx, id)
	if err != nil || !found {
		return Approval{}, false, err
	}
	a, err = decodeRecord(r)
	return a, err == nil, err
}

// ListApprovals returns one page of approvals, in the order in which they expire. With q.OnlyWaiting, it has only
// those that can still be answered. A Limit of 0 means 100. A page that is shorter than its limit is the last.
//
// It lists those of every principal, so show a person only what they may see. A record that cannot be read, such as one of a
// later release, does not hide the others: the page comes with an error, and has only that Pending's ID and Expires in its place.
func ListApprovals(ctx context.Context, store Store, q RecordQuery) ([]Approval, error) {
	switch {
	case q.Limit < 0:
		return nil, errors.New("tool: ListApprovals needs a Limit of 0 or more")
	case q.Limit == 0:
		q.Limit = 100
	}
	if soonest := now().Add(time.Millisecond); q.OnlyWaiting && q.AfterExpires.Before(soonest) {
		q.AfterExpires, q.AfterID = soonest, ""
	}
	records, err := store.List(ctx, q)
	if err != nil {
		return nil, err
	}
	approvals := make([]Approval, len(records))
	unreadable := make([]error, len(records))
	for i, r := range records {
		if approvals[i], unreadable[i] = decodeRecord(r); unreadable[i] != nil {
			approvals[i].Pending = Pending{ID: r.ID, Expires: r.Expires}
		}
	}
	return approvals, errors.Join(unreadable...)
}

// now is in whole milliseconds, which survive any database.
func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
