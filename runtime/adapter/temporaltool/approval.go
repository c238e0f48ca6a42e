package temporaltool

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/toolgen/toolgen/runtime/tool"
)

// The query and the updates that a workflow has from its first use of a [Dispatcher].
// An update is rejected, and leaves no trace in the history, unless its call is waiting.
//
// Under [tool.KeepApprovals], an update completes once its call has a result. It
// fails if the answer was refused, or if the store already had the opposite one.
const (
	// ApprovalsQuery returns a []Approval: the calls that wait, oldest first, as many as one payload holds. See [ListApprovals].
	ApprovalsQuery = "toolgen_approvals"

	// ApproveUpdate lets a call run once. It takes the ID of an [Approval], and optionally the reviewer's name.
	ApproveUpdate = "toolgen_approve"

	// DeclineUpdate takes the ID of an [Approval], and optionally a reason of
	// up to 2,048 bytes for the model, and after that the reviewer's name.
	DeclineUpdate = "toolgen_decline"
)

// Approval is a call that waits for a person's answer.
type Approval struct {
	ID        string    `json:"id"` // that of its [tool.Pending]
	Tool      string    `json:"tool"`
	Arguments string    `json:"arguments"` // JSON, for a program to read, with a digest in place of each secret
	Display   string    `json:"display"`   // what to show the person; see [tool.Pending.Display]
	Principal string    `json:"principal"`
	Expires   time.Time `json:"expires"` // when it becomes a denial; see [tool.ApprovalTTL]

	Bound   string `json:"bound,omitempty"`   // the injected values that it is bound to, as a JSON object; Display has them too
	Preview string `json:"preview,omitempty"` // show it beside Display, never in its place
	Refusal string `json:"refusal,omitempty"` // why it still waits after an answer; show it too
}

func approvalOf(p *tool.Pending) Approval {
	a := Approval{
		ID: p.ID, Tool: p.Tool, Arguments: p.Arguments, Display: unmarked(p).Display(), Principal: p.Principal, Expires: p.Expires,
		Bound: p.Bound, Preview: p.Preview,
	}
	if p.Secrets != "" {
		a.Arguments = argumentsIn(a.Display)
	}
	return a
}

// argumentsIn returns the JSON that follows the tool's name in a Display, or "" if that does not show it.
func argumentsIn(display string) string {
	var arguments json.RawMessage
	_, rest, _ := strings.Cut(display, " ")
	_ = json.NewDecoder(strings.NewReader(rest)).Decode(&arguments)
	return string(arguments)
}

// ListApprovals sends [ApprovalsQuery] to a workflow's latest run, and returns none if that has ended. The query
// alone cannot tell: Temporal answers it for a terminated workflow with whatever was waiting at the time.
func ListApprovals(ctx context.Context, c client.Client, workflowID string) (waiting []Approval, err error) {
	response, err := c.QueryWorkflowWithOptions(ctx, &client.QueryWorkflowWithOptionsRequest{
		WorkflowID: workflowID, QueryType: ApprovalsQuery, QueryRejectCondition: enums.QUERY_REJECT_CONDITION_NOT_OPEN,
	})
	if err == nil && response.QueryRejected == nil {
		err = response.QueryResult.Get(&waiting)
	}
	if err != nil {
		return nil, fmt.Errorf("temporaltool: listing the approvals of %s: %w", workflowID, err)
	}
	return waiting, nil
}
