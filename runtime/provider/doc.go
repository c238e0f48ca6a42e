// Package provider gives tool definitions and results as the JSON that each model
// API takes, and reads the calls in its replies. It needs no SDK, and "toolgen schema"
// prints the same definitions.
//
//	tools, err := provider.Definitions(provider.Anthropic, d.Definitions(ctx))
//	…
//	calls, err := provider.Calls(provider.Anthropic, reply)
//	…
//	messages, err := provider.Results(provider.Anthropic, d.DispatchAll(ctx, calls))
//
// [ParseReply] also gives a reply's text and the turn to send back, [ResponseFormat] asks for
// a reply in a schema, and [Toolbox] adds deferred loading and caching. Where a framework writes
// the request, its adapter gets the same rules from [Declarations], [CheckCall] and [Parts].
//
// [TrimMedia] keeps a long conversation within an API's limits. [TextOnly], [ErrorsAsText] and
// [AtLeastOne] are for what some models refuse, and work with the adapters too.
//
// Where a format takes only a subset of JSON Schema, the other keywords move into
// the description, and the dispatcher still enforces them. What cannot be
// expressed at all, such as a map in a strict format, is an error; [Check] says where.
//
// The modules under runtime/adapter do the same with the types of the official SDKs.
package provider
