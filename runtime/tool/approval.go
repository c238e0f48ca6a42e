package tool

import (
	"context"

	"github.com/toolgen/toolgen/runtime/codec"
)

// Decision is an [Approver]'s answer.
type Decision uint8

// The decisions. The zero Decision denies.
const (
	Deny    Decision = iota
	Approve          // run the call now
	Defer            // return a [Pending], as if there were no approver
)

// Approver decides on a call that needs approval, once its arguments have passed
// every check. It may block, outside the tool's timeout, and may be called
// concurrently. An error denies the call; use [Fail] to tell the model why.
//
// Each Approve is for one run: middleware that retries makes the dispatcher ask again.
// [Invocation.Display] is the text to show a person.
type Approver func(ctx context.Context, call *Invocation) (Decision, error)

// ApproveWith sets the approver. With none, a call that needs approval does not
// run: its result has [KindApprovalRequired] and a [Pending].
func ApproveWith(approver Approver) Option { return func(c *config) { c.approver = approver } }

// seekApproval returns nil if the call is approved.
func (c *callState) seekApproval(ctx context.Context) *Error {
	decision := Defer
	if c.approver != nil {
		call, args := c.invocation(nil), c.args
		call.arguments.args = func() any { return args }
		var err error
		if decision, err = c.approver(ctx, call); ctx.Err() != nil {
			return c.tool.interrupted(ctx, false)
		}
		if codec.Failed(err) {
			name := c.name
			return c.maskable(func(m masking) *Error { return denied(name, m.visible(err), err) })
		}
	}
	switch decision {
	case Approve:
		return nil
	case Defer:
		text := c.name + " needs a person's approval, and has not run. Do not call it again; say that it is waiting."
		return &Error{Kind: KindApprovalRequired, Message: text, pending: c.newPending(ctx)}
	default:
		return denied(c.name, "", nil)
	}
}
