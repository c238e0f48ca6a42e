package tool

import "context"

// Decision is an [Approver]'s answer.
type Decision uint8

// The decisions. The zero Decision denies.
const (
	Deny    Decision = iota
	Approve          // run the call now
	Defer            // answer with a [Pending], as if there were no approver
)

// Approver decides on a call that needs approval, once its arguments have passed
// every check. It may block, outside the tool's timeout, and may be called
// concurrently. An error denies the call; use [Fail] to tell the model why.
type Approver func(ctx context.Context, call *Invocation) (Decision, error)

// ApproveWith sets the approver. With none, a call that needs approval does not
// run: its result has [KindApprovalRequired] and a [Pending].
func ApproveWith(approver Approver) Option { return func(c *config) { c.approver = approver } }

type approvalRule func(ctx context.Context, name string, args any) bool

// ApproveWhen makes a call need approval if its arguments are an A, and needed
// reports true. A is an argument struct, a pointer to one, or any to see every
// call. It can add approvals, and never removes one.
//
// For a type that no tool takes it does nothing. name is the one that the model
// sees, so after [Set.Prefix] it differs from the generated constant.
func ApproveWhen[A any](needed func(ctx context.Context, name string, args A) bool) Option {
	rule := func(ctx context.Context, name string, args any) bool {
		switch args := args.(type) {
		case *A:
			return needed(ctx, name, *args)
		case A:
			return needed(ctx, name, args)
		}
		// A tool with no arguments has nil, which no case matches, not even any.
		var none A
		_, everyCall := any(&none).(*any)
		return everyCall && needed(ctx, name, none)
	}
	return func(c *config) { c.approveWhen = append(c.approveWhen, rule) }
}

func (a *attempt) needsApproval(ctx context.Context) bool {
	if a.tool.NeedsApproval {
		return true
	}
	for _, needed := range a.approveWhen {
		if needed(ctx, a.name, a.args) {
			return true
		}
	}
	return false
}

// seekApproval returns a nil error if the call is approved.
func (a *attempt) seekApproval(ctx context.Context) (*Error, *Pending) {
	decision := Defer
	if a.approver != nil {
		call, args := a.invocation(), a.args
		call.args = func() any { return args }
		var err error
		if decision, err = a.approver(ctx, call); ctx.Err() != nil {
			return a.tool.interrupted(ctx, false), nil
		}
		if err != nil {
			return a.tool.denied(a.visible(err), err), nil
		}
	}
	switch decision {
	case Approve:
		return nil, nil
	case Defer:
		message := a.name + " needs a person's approval, and has not run. Do not call it again; say that it is waiting."
		return &Error{Kind: KindApprovalRequired, Message: message}, a.pending(ctx)
	default:
		return a.tool.denied("", nil), nil
	}
}
