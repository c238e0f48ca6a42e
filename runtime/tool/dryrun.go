package tool

import "context"

// DryRun takes a call through the steps before approval, and returns the repairs and the refusal that [Dispatcher.Dispatch] would.
// It runs inject functions, Validate methods and approval conditions, but no middleware, preview, approver or tool, and stores nothing.
//
// A call that would run gets a success with no JSON. One that would need approval gets [KindApprovalRequired], with no [Pending].
func (d *Dispatcher) DryRun(ctx context.Context, call Call) (result Result) {
	c := callState{Dispatcher: d, isDryRun: true}
	c.findTool(&call)
	c.checkCall(ctx, &call)
	if c.execute(ctx, &result); result.Err == nil {
		result = result.WithText(c.name + " would run.")
	}
	c.identify(&result)
	result.Pending = nil // An inject function may have passed one on.
	return result
}
