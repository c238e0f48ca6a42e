// Package provider gives tool definitions and results as the JSON that each
// model API takes. It needs no SDK, and "toolgen schema" prints the same bytes.
//
//	tools, err := provider.Definitions(provider.Anthropic, d.Definitions(ctx))
//	…
//	messages, err := provider.Results(provider.Anthropic, d.DispatchAll(ctx, calls))
//
// Where a format takes only part of JSON Schema, the other keywords move into
// the description, and the dispatcher still enforces them. What cannot be
// expressed at all, such as a map in a strict format, is an error; [Check] says where.
//
// The modules under runtime/adapter do the same with the types of the official SDKs.
package provider
