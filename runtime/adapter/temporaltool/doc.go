// Package temporaltool runs a dispatcher's calls as Temporal activities, so that
// calls and approvals outlive the processes that handle them.
//
// [Register] puts a [tool.Dispatcher] on a worker. Workflow code reaches it through
// a [Dispatcher], which decides only from what the history has recorded, so a
// workflow replays whatever has become of the tools.
//
// A read-only or idempotent tool is retried, with a bound. Any other starts at most
// once. A call that needs approval waits in the workflow, where [ListApprovals]
// lists it and [ApproveUpdate] or [DeclineUpdate] answers it. Under [tool.KeepApprovals],
// it can also be answered through the store, and a reset gives the first outcome again.
// To continue as new while it waits, use [Dispatcher.DispatchUntil].
package temporaltool
