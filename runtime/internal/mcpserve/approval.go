package mcpserve

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/toolgen/toolgen/runtime/internal/claims"
	"github.com/toolgen/toolgen/runtime/internal/message"
	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	keyBytes  = 32
	cannotAsk = "it needs a person's approval, and this client cannot be asked for it."
)

// Client is the sender of a request.
type Client interface {
	// CanElicit reports whether it can show its user a form.
	CanElicit(ctx context.Context) bool
	// Repeats reports whether it takes a question in a result, and repeats the call, as from revision 2026-07-28.
	Repeats(ctx context.Context) bool
	// Elicit asks a client that does not, and returns the action of its answer.
	Elicit(ctx context.Context, question string) (action string, err error)
}

// Approvals says how the state that a client holds is signed, and where its answers are recorded.
type Approvals struct {
	Key   []byte
	Claim func(ctx context.Context, id string, expires time.Time) (first bool, err error)
}

var processKey = sync.OnceValue(func() []byte {
	key := make([]byte, keyBytes)
	rand.Read(key)
	return key
})

// DefaultApprovals belong to the process, since an application may make a server for each request.
func DefaultApprovals() Approvals {
	return Approvals{Key: processKey(), Claim: func(ctx context.Context, id string, expires time.Time) (bool, error) {
		return claims.InProcess(ctx, "mcp "+id, expires) // tool.SingleUse(nil) claims the bare ID in the same record.
	}}
}

func (a Approvals) check() error {
	switch {
	case len(a.Key) < keyBytes:
		return fmt.Errorf("the approval key has %d bytes, and needs at least %d", len(a.Key), keyBytes)
	case a.Claim == nil:
		return errors.New("WithSingleUse needs a function")
	}
	return nil
}

// ask responds with the question, and keeps nothing.
func (c *Catalog) ask(ctx context.Context, req Request, p tool.Pending) Reply {
	if !req.Client.CanElicit(ctx) {
		return Reply{CannotAsk: c.dispatcher.Decline(ctx, p, cannotAsk).Text()}
	}
	state, err := c.seal(ctx, req, p)
	if err != nil {
		return output{}.reply(c.dispatcher.Decline(ctx, p, "the server could not ask for approval: "+err.Error()))
	}
	return Reply{Question: c.question(p), State: state}
}

// askAndWait is for older clients. The SDKs could ask them too, but would wait for
// ever, and turn a failure into a protocol error that no middleware sees.
func (c *Catalog) askAndWait(ctx context.Context, client Client, p tool.Pending) tool.Result {
	if !client.CanElicit(ctx) {
		return c.dispatcher.Decline(ctx, p, cannotAsk)
	}
	waiting, cancel := context.WithDeadline(ctx, p.Expires)
	defer cancel()
	action, err := client.Elicit(waiting, c.question(p))
	if err != nil {
		return c.dispatcher.Decline(ctx, p, "the client gave no answer.")
	}
	return c.settle(ctx, p, action)
}

// takeAnswer takes the repeated call that carries the user's answer.
func (c *Catalog) takeAnswer(ctx context.Context, req Request) tool.Result {
	p, ok := c.open(ctx, req)
	if !ok {
		return c.refuse(ctx, req, reason("the answer does not belong to this call. Call it again to ask anew."))
	}
	if c.store != nil { // The dispatcher gives a repeated answer the first one's outcome.
		return c.settle(ctx, p, req.Action)
	}
	if !time.Now().Before(p.Expires) {
		return c.dispatcher.Decline(ctx, p, "the question has expired. Call it again to ask anew.")
	}
	// Decline would use p up under tool.SingleUse, perhaps before the first answer gets there.
	switch first, err := c.approvals.Claim(ctx, claimID(p), p.Expires); {
	case err != nil:
		return c.refuse(ctx, req, reason("the server could not record the answer."))
	case !first:
		return c.refuse(ctx, req, &tool.Error{Message: message.AlreadyAnswered(req.Name)})
	}
	return c.settle(ctx, p, req.Action)
}

// claimID differs from the ID that tool.SingleUse claims, since both may be given the same store.
// A Pending of version 1 comes from a replica that records the bare ID.
func claimID(p tool.Pending) string {
	if p.Version == 1 {
		return p.ID
	}
	return p.ID + "-mcp"
}

func (c *Catalog) settle(ctx context.Context, p tool.Pending, action string) tool.Result {
	ctx = tool.WithReviewer(ctx, cmp.Or(tool.Reviewer(ctx), tool.Principal(ctx))) // The client's own user has answered.
	switch action {
	case "accept":
		return c.dispatcher.Resume(ctx, p)
	case "decline":
		return c.dispatcher.Decline(ctx, p, tool.ReasonUserDeclined)
	default:
		return c.dispatcher.Decline(ctx, p, "the user dismissed the question.")
	}
}
