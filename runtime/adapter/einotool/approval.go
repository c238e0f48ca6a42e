package einotool

import (
	"context"
	"encoding/json"
	"fmt"

	eino "github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/compose"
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

// Stored checkpoints hold these two names.
const addressType = "toolgen"

func init() { schema.RegisterName[Approval]("toolgen_einotool_approval") }

// run dispatches a call, or resumes the one that was interrupted here. Its error is an interrupt, or the program's mistake.
func (a *adapter) run(ctx context.Context, name, arguments string) (tool.Result, error) {
	interrupted, _, state := eino.GetInterruptState[any](ctx)
	if !interrupted {
		result, err := a.dispatch(ctx, name, arguments)
		if result.Pending == nil {
			return result, err
		}
		return tool.Result{}, interrupt(ctx, *result.Pending)
	}
	if p, ours := pendingIn(state, arguments); ours && p.CallID == compose.GetToolCallID(ctx) {
		return a.resume(ctx, p)
	}
	// A wrapper around the tool has interrupted here, and its answer approves no Pending. eino
	// keeps one state for an address, so the call goes on at an address below the wrapper's.
	result, err := a.run(compose.AppendAddressSegment(ctx, addressType, "approval"), name, arguments)
	if _, waits := compose.IsInterruptRerunError(err); waits {
		err = eino.CompositeInterrupt(ctx, nil, state, err)
	}
	return result, err
}

// pendingIn reads the state of an interrupt. A wrapper's state is often the call's
// arguments, which are the model's words, and so never taken for a Pending.
func pendingIn(state any, arguments string) (p tool.Pending, found bool) {
	text, _ := state.(string)
	found = text != arguments && json.Unmarshal([]byte(text), &p) == nil && p.Checksum != ""
	return p, found
}

func (a *adapter) resume(ctx context.Context, p tool.Pending) (tool.Result, error) {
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
