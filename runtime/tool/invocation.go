package tool

import (
	"sync"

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

	arguments *arguments // nil unless they were found valid
	bound     string
	tries     *tries // what is known only once next has returned; nil without middleware
}

// Bound returns the injected and fixed values that an approval of the call is bound to, as a JSON object, or "" if there are none.
// With a PendingID they are that Pending's. Otherwise middleware has them only once next has returned, since injection comes inside it.
func (i *Invocation) Bound() string {
	if i.PendingID == "" && i.bound == "" && i.tries != nil {
		if bound := i.tries.bound.Load(); bound != nil {
			return *bound
		}
	}
	return i.bound
}

// Repeated reports that the approval had been answered before, so that nothing runs, and the result is the first answer's.
// That needs [KeepApprovals]. If two answers come at once, or a call is sent again, it is known only once next has returned.
func (i *Invocation) Repeated() bool { return i.tries != nil && i.tries.repeated.Load() }

// Args returns a pointer to the tool's argument struct, after repairs and defaults.
// For a [Dynamic] tool it returns a []byte. It returns nil if the tool takes no
// arguments, or if the call was refused before they were found valid. For search_tools, use [Invocation.JSON].
//
// Each middleware gets a copy, without the injected values. An approver gets the very
// value that the tool will be given. Both hold the secrets.
func (i *Invocation) Args() any {
	if i.arguments == nil {
		return nil
	}
	return i.arguments.prepared().args()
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
	if i.arguments == nil {
		return nil
	}
	return []byte(i.arguments.prepared().json())
}

// arguments decodes a call's input again only if a hook asks, so that a hook that does not look pays nothing.
type arguments struct {
	input input
	limit int
	outer *arguments // those of the outermost middleware, so that the JSON is made once; nil for that one

	once sync.Once
	args func() any
	json func() string
}

func (a *arguments) prepared() *arguments {
	a.once.Do(func() {
		if a.outer != nil {
			a.json = a.outer.prepared().json
		} else {
			a.json = sync.OnceValue(func() string { return a.input.shown(a.limit) })
		}
		if a.args == nil {
			a.args = sync.OnceValue(func() any {
				args, _ := a.input.read(wire.NoRewrite, 0, nil)
				return args
			})
		}
	})
	return a
}

// invocation returns a new Invocation for each hook, so that none sees another's changes. outermost may be nil.
func (c *callState) invocation(outermost *Invocation) *Invocation {
	return c.invocationIn(new(invocationMemory), outermost)
}

func (c *callState) invocationIn(memory *invocationMemory, outermost *Invocation) *Invocation {
	call := &memory.call
	call.ID, call.Name, call.Caller = c.id, c.name, c.caller
	call.Reviewer, call.bound, call.tries = c.reviewer, c.bound, c.tries
	if p := c.resumed; p != nil {
		call.PendingID, call.Declined, call.Preview, call.bound = p.ID, p.declined, p.Preview, p.Bound
	}
	if c.tool != nil {
		call.Definition = *c.tool.Definition
		call.Definition.unshare()
	}
	if c.decoded {
		memory.valid.input, memory.valid.limit = c.input, c.maxArgumentBytes
		call.arguments = &memory.valid
		if outermost != nil {
			memory.valid.outer = outermost.arguments
		}
	}
	return call
}
