package einotool

import (
	"context"
	"encoding/json"
	"fmt"

	eino "github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/schema"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Approval is the Info of the interrupt with which a call waits for a person.
//
// Resume that interrupt with [tool.Approve] or [tool.Deny] as its data. With
// [tool.Defer] or no data it interrupts again. What runs is the Pending in the
// checkpoint. To keep a checkpoint that is resumed twice from running it twice,
// give the dispatcher [tool.SingleUse].
type Approval struct {
	Pending tool.Pending
}

// String returns what to show the person: [tool.Pending.Display].
func (a Approval) String() string { return a.Pending.Display() }

// Stored checkpoints hold this name.
func init() { schema.RegisterName[Approval]("toolgen_einotool_approval") }

// run dispatches a call, or settles the one that was interrupted here. Its error is an interrupt, or the program's mistake.
func (a *adapter) run(ctx context.Context, name, arguments string) (tool.Result, error) {
	_, waiting, state := eino.GetInterruptState[string](ctx)
	if !waiting {
		result, err := a.dispatch(ctx, name, arguments)
		if result.Pending == nil {
			return result, err
		}
		return tool.Result{}, interrupt(ctx, *result.Pending)
	}
	var p tool.Pending
	if err := json.Unmarshal([]byte(state), &p); err != nil {
		return tool.Result{}, fmt.Errorf("einotool: the checkpoint has no pending call of %s: %w", name, err)
	}
	_, _, data := eino.GetResumeContext[any](ctx)
	switch data {
	case tool.Approve:
		return a.dispatcher.Resume(ctx, p), nil
	case tool.Deny:
		return a.dispatcher.Decline(ctx, p, "the user declined."), nil
	case tool.Defer, nil:
		return tool.Result{}, interrupt(ctx, p)
	}
	return tool.Result{}, fmt.Errorf("einotool: resume an Approval with tool.Approve or tool.Deny, not a %T", data)
}

// interrupt stores p as JSON, the form that every later release reads, whichever serializer writes the checkpoint.
func interrupt(ctx context.Context, p tool.Pending) error {
	state, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return eino.StatefulInterrupt(ctx, Approval{p}, string(state))
}
