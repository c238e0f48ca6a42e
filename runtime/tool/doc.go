// Package tool runs the tools that toolgen generates.
//
// A model only asks. A [Dispatcher] decides what exists, who may call it, for how
// long, and what is recorded:
//
//	d := tool.NewDispatcher(shop.NewTools(s))
//	defs := d.Definitions(ctx)                                     // for the model
//	res := d.Dispatch(ctx, tool.Call{Name: name, Arguments: args}) // what the model asked for
//	text := res.Text()                                             // for the model, success or not
//
// A call passes these steps in order: find the tool, check scopes, decode and
// validate, inject, Validate, approve, run under the timeout, encode. A tool
// never runs on arguments that failed a step.
//
// Where to start:
//
//   - To choose, combine or rename tools: [Set], [Join], [Dynamic].
//   - To add or fix a property at run time: [Set.AddProperty], [Set.FixProperty].
//   - To say who is calling: [WithPrincipal], [WithScopes].
//   - To have a person approve a call: [Pending], [Dispatcher.Resume], [ApproveWith], [ApproveWhen].
//   - To keep approvals on record: [KeepApprovals], [Store], [WithReviewer], [ListApprovals].
//   - To log, retry or cache calls: [Middleware].
//   - To check a call without running it: [Dispatcher.DryRun].
//   - To run the calls of one turn: [Dispatcher.DispatchAll], [HaltOnFailure].
//   - To take less of a model's context: [OnDemand], [FitResults].
//   - To set limits on time and size: [DefaultTimeout], [WaitForTools], and each [Option] whose name starts with Max.
//   - In a tool: [Fail] and [Invalid] for errors, [Content] for media, [ForClient], [ReportProgress].
//   - In an inject directive: [Principal], [CallID], [IdempotencyKey].
//   - To read a model's structured output as a Go value: [Schema].
//   - To write an adapter: [Batch], [Call.Refuse], [Dispatcher.Lookup], [Dispatcher.Settings].
//
// Package provider has the model APIs' formats, sqlstore a Store in a database, and tooltest tests for tools.
//
// The package needs no other module, and imports nothing that imports reflect.
package tool
