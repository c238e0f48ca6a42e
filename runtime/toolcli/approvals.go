package toolcli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

// The commands for the approvals in a dispatcher's store.

func (c *command) store() (tool.Store, error) {
	if store := c.d.Settings().Store; store != nil {
		return store, nil
	}
	return nil, errors.New("this program keeps no approvals: its dispatcher needs tool.KeepApprovals")
}

// listApprovals prints a page at a time, since a history may be long.
func (c *command) listApprovals(ctx context.Context, onlyWaiting bool) error {
	store, err := c.store()
	if err != nil {
		return err
	}
	q := tool.RecordQuery{OnlyWaiting: onlyWaiting, Limit: 100}
	var unreadable error // A record that cannot be read must not hide the others.
	for {
		page, err := tool.ListApprovals(ctx, store, q)
		unreadable = errors.Join(unreadable, err)
		for _, a := range page {
			q.AfterExpires, q.AfterID = a.Pending.Expires, a.Pending.ID
			if a.State == "" {
				continue
			}
			if err := c.printApproval(a); err != nil {
				return err
			}
		}
		if len(page) < q.Limit {
			return unreadable
		}
	}
}

// approval is a [tool.Approval] as --json prints it. It has Display in place of the arguments, which may hold a secret.
type approval struct {
	ID        string             `json:"id"`
	State     tool.ApprovalState `json:"state"`
	Tool      string             `json:"tool"`
	Display   string             `json:"display"`
	Preview   string             `json:"preview,omitempty"`
	Principal string             `json:"principal,omitempty"`
	Reviewer  string             `json:"reviewer,omitempty"`
	Asked     time.Time          `json:"asked"`
	Expires   time.Time          `json:"expires"`
	Answered  time.Time          `json:"answered,omitzero"`
	Outcome   *outcome           `json:"outcome,omitempty"`
}

func (c *command) printApproval(a tool.Approval) error {
	p := a.Pending
	if c.json {
		listed := approval{p.ID, a.State, p.Tool, p.Display(), p.Preview, p.Principal, a.Reviewer, a.Asked, p.Expires, a.Answered, nil}
		if a.Outcome != nil {
			listed.Outcome = new(outcomeOf(*a.Outcome))
		}
		return c.printJSON(listed)
	}
	lines := []string{fmt.Sprintf("%s  %s  asked by %q at %s", p.ID, a.State, p.Principal, a.Asked.Format(time.RFC3339)), question(p)}
	if !a.Answered.IsZero() {
		lines = append(lines, fmt.Sprintf("answered by %q at %s", a.Reviewer, a.Answered.Format(time.RFC3339)))
	}
	switch {
	case a.Outcome != nil:
		lines = append(lines, fmt.Sprintf("outcome: %.200q", a.Outcome.Text()))
	case a.State == tool.StateStarted:
		lines = append(lines, "outcome: none is recorded; it may have taken effect")
	}
	return c.printLine(strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n    "))
}

// findWaiting returns a Pending, and the context to answer it under: its own principal, with this command's as the reviewer.
func (c *command) findWaiting(ctx context.Context, id string) (context.Context, tool.Pending, error) {
	store, err := c.store()
	if err != nil {
		return nil, tool.Pending{}, err
	}
	a, found, err := tool.FindApproval(ctx, store, id)
	switch {
	case err != nil:
	case !found:
		err = fmt.Errorf("there is no approval with the ID %q", id)
	case a.State != tool.StateWaiting:
		err = fmt.Errorf("the approval %s is not waiting: it is %s", id, a.State)
	}
	return tool.WithPrincipal(asReviewer(ctx), a.Pending.Principal), a.Pending, err
}

func (c *command) approve(ctx context.Context, id string) error {
	ctx, p, err := c.findWaiting(ctx, id)
	if err != nil {
		return err
	}
	yes, err := c.confirm(ctx, fmt.Sprintf("Asked by %q:\n%s", p.Principal, question(p)))
	switch {
	case err != nil:
		return fmt.Errorf("%w; the approval is still waiting", err)
	case !yes:
		return errors.New("not approved; the approval is still waiting")
	}
	return c.report(c.d.Resume(tool.WithProgress(ctx, c.progress), p))
}

func (c *command) decline(ctx context.Context, id, reason string) error {
	ctx, p, err := c.findWaiting(ctx, id)
	if err != nil {
		return err
	}
	result := c.d.Decline(ctx, p, reason)
	// The result is an error whether or not the Decline came first, so only the record can tell.
	a, _, err := tool.FindApproval(ctx, c.d.Settings().Store, id)
	switch {
	case err != nil:
		return err
	case a.State != tool.StateDeclined:
		return fmt.Errorf("the approval is %s, and not declined: %s", a.State, result.Text())
	}
	return c.printApproval(a)
}
