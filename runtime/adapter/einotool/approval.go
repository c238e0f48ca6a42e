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
// Resume that interrupt with [tool.Approve] or [tool.Deny] as its data, and name the person with
// [tool.WithReviewer] on the context. With [tool.Defer] or no data it interrupts again.
//
// What runs is the Pending in the checkpoint, which eino lets be resumed twice. Under [tool.KeepApprovals]
// the second time gives the first one's result, and an answer that is refused interrupts again.
type Approval struct {
	Pending tool.Pending
	Refusal string // why it still waits after an answer; empty at first
}

// String returns what to show the person: [tool.Pending.Display], and below it any preview and refusal.
func (a Approval) String() string {
	text := a.Pending.Display()
	if a.Pending.Preview != "" {
		text += "\n\n" + a.Pending.Preview
	}
	if a.Refusal != "" {
		text += fmt.Sprintf("\n\nThe last answer was refused: %q", a.Refusal) // It may quote the model.
	}
	return text
}

// Stored checkpoints hold these two names.
const addressType = "toolgen"

func init() { schema.RegisterName[Approval]("toolgen_einotool_approval") }

// storedApproval is an Approval as the state of its interrupt. The first release stored the Pending alone.
type storedApproval struct {
	tool.Pending
	Refusal string `json:"refusal,omitempty"`
}

// dispatchOrResume is where every call from eino starts. After an interrupt, eino calls the tool again with
// the same arguments, and that resumes it. The error is an interrupt, or the program's mistake.
func (a *adapter) dispatchOrResume(ctx context.Context, name, arguments string) (tool.Result, error) {
	interrupted, _, state := eino.GetInterruptState[any](ctx)
	if !interrupted {
		result, err := a.dispatch(ctx, name, arguments)
		if result.Pending == nil {
			return result, err
		}
		return tool.Result{}, interrupt(ctx, Approval{Pending: *result.Pending})
	}
	if waiting, ours := approvalIn(state, arguments); ours && waiting.Pending.CallID == compose.GetToolCallID(ctx) {
		return a.applyAnswer(ctx, waiting)
	}
	// A wrapper around the tool has interrupted here, and its answer approves no Pending. eino
	// keeps one state for an address, so the call goes on at an address below the wrapper's.
	result, err := a.dispatchOrResume(compose.AppendAddressSegment(ctx, addressType, "approval"), name, arguments)
	if _, waits := compose.IsInterruptRerunError(err); waits {
		err = quietInterrupt{eino.CompositeInterrupt(ctx, nil, state, err), name}
	}
	return result, err
}

// approvalIn reads the state of an interrupt. A wrapper's state is often the call's
// arguments, which are the model's words, and so never taken for a Pending.
func approvalIn(state any, arguments string) (_ Approval, found bool) {
	var stored storedApproval
	text, _ := state.(string)
	found = text != arguments && json.Unmarshal([]byte(text), &stored) == nil && stored.Checksum != ""
	return Approval{stored.Pending, stored.Refusal}, found
}

func (a *adapter) applyAnswer(ctx context.Context, waiting Approval) (result tool.Result, _ error) {
	p := waiting.Pending
	switch _, _, data := eino.GetResumeContext[any](ctx); data {
	case tool.Approve:
		result = a.resumeInBatch(ctx, p)
	case tool.Deny:
		result = a.dispatcher.Decline(ctx, p, tool.ReasonUserDeclined)
	case tool.Defer, nil:
		return tool.Result{}, interrupt(ctx, waiting)
	default:
		return tool.Result{}, fmt.Errorf("einotool: resume an Approval with tool.Approve or tool.Deny, not a %T", data)
	}
	// Ask again if the answer was refused, and the approval still waits. An unknown tool goes to handleUnlisted's next handler instead.
	if result.Pending != nil && result.Pending.ID == p.ID && !isUnknown(result) {
		return tool.Result{}, interrupt(ctx, Approval{p, result.Text()})
	}
	return result, nil
}

// interrupt stores the approval as JSON, the form that every later release reads, whichever serializer writes the checkpoint.
func interrupt(ctx context.Context, a Approval) error {
	state, err := json.Marshal(storedApproval{a.Pending, a.Refusal})
	if err != nil {
		return err
	}
	return quietInterrupt{eino.StatefulInterrupt(ctx, a, string(state)), a.Pending.Tool}
}

// quietInterrupt replaces the text of an interrupt, which callbacks and middleware may log. eino's own has the state, secrets included.
type quietInterrupt struct {
	signal error
	name   string
}

func (e quietInterrupt) Error() string { return "einotool: " + e.name + " waits for approval" }
func (e quietInterrupt) Unwrap() error { return e.signal }
