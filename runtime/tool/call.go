package tool

import "github.com/toolgen/toolgen/runtime/codec"

// Call is what a model asked for.
type Call struct {
	ID        string // the provider's ID for the call; may be empty
	Name      string
	Arguments []byte // JSON; the dispatcher keeps no reference to it

	// Caller is the provider's name for what made the call on the model's behalf, such as code that
	// the model wrote and ran. It is empty for a direct call. It grants nothing: see [WithPrincipal].
	Caller string

	// IdempotencyKey is for a host that may send one call again, as a workflow engine does. It must differ between
	// calls. It is what [IdempotencyKey] gives, and the ID of the call's [Pending], unless it is more than 128 bytes
	// or not printable ASCII: then those are its digest. If it is empty, the dispatcher makes one.
	// Under [KeepApprovals], a call that needs approval has one approval for its key, and when sent again gets that one's outcome.
	IdempotencyKey string `json:",omitempty"`

	// Incomplete says that the reply broke off, so the arguments may not be all that
	// the model meant. The call does not run, and the model is told to send it again.
	Incomplete bool

	// Refusal, if set, keeps the call from running, and lets middleware see it all the same. It is the
	// result's error, unless the tool is unknown or a scope is missing. With no Kind, it is [KindDenied].
	Refusal *Error
}

// Refuse returns c with a Refusal in the dispatcher's own words. Dispatch it as usual: the tool does not run.
//
// An error made by [Invalid] gives [KindInvalidArguments], and a [*Error] is used as it is. Any other
// is a denial, and its text reaches the model as the reason. A nil error changes nothing, and an earlier Refusal stands.
func (c Call) Refuse(err error) Call {
	if c.Refusal != nil || !codec.Failed(err) {
		return c
	}
	switch problems := unmasked.problemsIn(err); {
	case problems != nil:
		c.Refusal = toolNamed(c.Name).invalid(problems, false, nil)
	case errorIn(err) != nil:
		c.Refusal = errorIn(err)
	default:
		c.Refusal = denied(c.Name, unmasked.visible(err), nil)
	}
	return c
}
