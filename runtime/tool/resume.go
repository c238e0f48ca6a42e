package tool

import (
	"cmp"
	"context"
	"strconv"
	"time"
)

// answer is a Pending that is being resumed or declined.
type answer struct {
	Pending

	turn   chan struct{} // held by the call of next that may run the tool
	ran    bool
	result Result // of that run
}

// Resume runs a call that has been approved. It repeats every step but the approval, and
// denies the call if p was changed, has expired, or was made for another principal or
// another version of the tool's schema. One Resume runs the tool at most once, whatever
// middleware does; [SingleUse] refuses a second Resume.
func (d *Dispatcher) Resume(ctx context.Context, p Pending) (result Result) {
	a, call := d.reopen(p)
	if reason := a.mismatch(ctx); reason != "" {
		a.veto = denied(a.name, reason, nil)
	}
	// A Resume that is refused here leaves the approval for one that can use it.
	if a.admit(ctx, &call); a.refusal == nil && d.claim != nil {
		if ctx.Err() != nil {
			a.refusal = a.tool.interrupted(ctx, false)
		} else {
			a.refusal = a.spend(ctx)
		}
	}
	a.binding = a.refusal != nil
	a.conclude(ctx, &result)
	return result
}

// Decline returns the denial of a call that was not approved, and shows it to
// middleware. The reason, which may be empty, reaches the model.
func (d *Dispatcher) Decline(ctx context.Context, p Pending, reason string) (result Result) {
	a, call := d.reopen(p)
	a.veto = denied(a.name, cmp.Or(reason, "it was not approved."), nil)
	switch {
	case d.claim == nil:
	case !a.accepted: // The original can still be resumed, so this must not look like a Decline that worked.
		a.veto = denied(a.name, a.mismatch(ctx), nil)
	case p.expired():
	case ctx.Err() != nil: // A refusal must stand even if whoever gave it has left.
		a.veto = cmp.Or(a.spend(context.WithoutCancel(ctx)), a.veto)
	default:
		a.veto = cmp.Or(a.spend(ctx), a.veto)
	}
	a.admit(ctx, &call)
	a.conclude(ctx, &result)
	return result
}

// reopen returns the call that p holds.
func (d *Dispatcher) reopen(p Pending) (attempt, Call) {
	a := attempt{Dispatcher: d, answer: &answer{Pending: p, turn: make(chan struct{}, 1)}}
	call := Call{ID: p.CallID, Name: p.Tool, Arguments: []byte(p.Arguments), Caller: p.Caller}
	a.identify(&call)
	a.accepted, a.calledAs = p.genuine(), cmp.Or(p.CalledAs, p.Tool)
	a.measured = a.accepted
	return a, call
}

// mismatch returns why the Pending cannot be resumed, or "".
func (a *attempt) mismatch(ctx context.Context) string {
	p, t := a.answer, a.tool
	switch lapsed := p.lapsed(ctx); {
	case !p.known():
		return "its approval has format version " + strconv.Itoa(p.Version) + ", which this program does not know."
	case !a.accepted:
		return "its approval was changed after it was asked for."
	case lapsed != "":
		return lapsed
	case t == nil || t.Name != p.Tool || p.Schema != t.schemaDigest(p.Version):
		return "the tool has changed since approval was asked for."
	}
	return ""
}

// lapsed returns why p is not good for the caller of ctx now, or "".
func (p *Pending) lapsed(ctx context.Context) string {
	switch {
	case p.Principal != Principal(ctx):
		return "its approval was asked for by someone else."
	case p.expired():
		return "its approval has expired."
	}
	return ""
}

// expired goes by whole milliseconds, which is all of Expires that the checksum covers.
func (p *Pending) expired() bool { return time.Now().UnixMilli() >= p.Expires.UnixMilli() }

// finishOnce is finish for a resumed call under middleware. A try that stops short of the tool leaves
// the approval to the next one. Once the tool has started, every try gets that run's result: a refusal
// would tell the model that it had not run.
func (a *attempt) finishOnce(ctx context.Context, result *Result) {
	shared := a.answer
	if !takeTurn(shared.turn, ctx.Done()) {
		result.Err = a.tool.interrupted(ctx, true)
		return
	}
	defer func() {
		if a.started { // finish leaves a result even if the tool calls runtime.Goexit.
			shared.ran, shared.result = true, *result
		}
		<-shared.turn
	}()
	// Middleware may have waited, or put another principal on the context.
	switch reason := shared.lapsed(ctx); {
	case shared.ran:
		*result = shared.result
	case reason != "":
		result.Err = denied(a.name, reason, nil)
	default:
		a.finish(ctx, result)
	}
}
