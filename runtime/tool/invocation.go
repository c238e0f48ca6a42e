package tool

import (
	"cmp"
	"sync/atomic"

	"github.com/toolgen/toolgen/internal/wire"
)

// Invocation is a call as [Middleware] and an [Approver] see it. Changing its fields changes nothing.
type Invocation struct {
	ID         string
	Name       string     // the tool's name, never an alias; for an unknown tool, the name asked for
	Definition Definition // zero for an unknown tool
	PendingID  string     // the ID of the [Pending] that Resume or Decline was given; otherwise empty
	Declined   bool       // it was Decline
	Caller     string     // see [Call]
	Reviewer   string     // who answers; see [WithReviewer]. It is empty unless the call is resumed or declined, or there is an approver
	Preview    string     // see [Pending]. It is set for an approver, and with PendingID

	state *callState   // nil if the application has made the Invocation
	args  atomic.Value // a pointer to what Args returns, once it has been asked
}

// Bound returns the injected and fixed values that an approval of the call is bound to, as a JSON object, or "" if there are none.
// With a PendingID they are that Pending's. Otherwise middleware has them only once next has returned, since injection comes inside it.
func (i *Invocation) Bound() string {
	switch c := i.state; {
	case c == nil:
		return ""
	case c.resumed != nil:
		return c.resumed.Bound
	case c.bound == "" && c.tries != nil:
		return *cmp.Or(c.tries.bound.Load(), &c.bound)
	}
	return i.state.bound
}

// Repeated reports that the approval had been answered before, so that nothing runs, and the result is the first answer's.
// That needs [KeepApprovals]. If two answers come at once, or a call is sent again, it is known only once next has returned.
func (i *Invocation) Repeated() bool {
	return i.state != nil && i.state.tries != nil && i.state.tries.replayed.Load()
}

// Args returns a pointer to the tool's argument struct, after repairs and defaults.
// For a [Dynamic] tool it returns a []byte. It returns nil if the tool takes no
// arguments, or if the call was refused before they were found valid. For search_tools, use [Invocation.JSON].
//
// Each middleware gets a copy, without the injected values. An approver gets the very
// value that the tool will be given. Both hold the secrets.
func (i *Invocation) Args() any {
	if !i.hasArguments() {
		return nil
	}
	if i.args.Load() == nil { // They are decoded again only now, so that a hook that does not look pays nothing.
		args, _ := i.state.read(wire.NoRewrite, 0, nil)
		i.args.CompareAndSwap(nil, &args)
	}
	return *i.args.Load().(*any)
}

// JSON returns the arguments after repairs and defaults, without the injected
// values. It returns nil if the call was refused before they were found valid.
//
// The JSON is canonical: it has no needless escape or space, and its numbers are as an
// encoder writes them. It is a valid call that gives the same arguments. So it leaves the defaults
// out where they would break a rule or a limit, as by making two unique items equal.
//
// In place of each value with a secret directive it has a string such as "secret:Zk3…", so it is then
// not a valid call. That is a keyed digest: equal values have equal digests, within one process.
func (i *Invocation) JSON() []byte {
	if !i.hasArguments() {
		return nil
	}
	return []byte(i.state.shownArguments())
}

func (i *Invocation) hasArguments() bool { return i.state != nil && i.state.decoded }

// shownArguments returns what [Invocation.JSON] describes. It is made once for all of a call's middleware.
func (c *callState) shownArguments() string {
	if c.tries != nil && c.tries.shown.Load() != nil {
		return *c.tries.shown.Load()
	}
	text := c.canonical(c.maxArgumentBytes)
	if c.tool.options.HasSecrets {
		text = withDigests(text, c.findSecrets(text))
	}
	if c.tries != nil {
		c.tries.shown.Store(&text)
	}
	return text
}

// describe fills in call, and returns it. Each hook gets its own, so that none sees another's changes. c must not change afterwards.
func (c *callState) describe(call *Invocation) *Invocation {
	call.ID, call.Name, call.Caller, call.Reviewer, call.state = c.id, c.name, c.caller, c.reviewer, c
	if p := c.resumed; p != nil {
		call.PendingID, call.Declined, call.Preview = p.ID, p.declined, p.Preview
	}
	if c.tool != nil {
		call.Definition = *c.tool.Definition
		call.Definition.unshare()
	}
	return call
}
