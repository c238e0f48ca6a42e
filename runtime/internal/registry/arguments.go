package registry

import "context"

// PendingArguments returns the Arguments that a tool.Pending for this call would have, or "" if the
// call is refused. No middleware, approver or tool runs. Package tool sets it; dispatcher is a *tool.Dispatcher.
var PendingArguments func(ctx context.Context, dispatcher any, name string, arguments []byte) string
