// Package tool runs the tools that toolgen generates.
//
// A model only asks. A [Dispatcher] decides what exists, who may call it, for how
// long, and what is recorded:
//
//	d := tool.NewDispatcher(shop.NewTools(s))
//	defs := d.Definitions(ctx)                                     // for the model
//	res := d.Dispatch(ctx, tool.Call{Name: name, Arguments: args}) // what the model asked for
//	reply := res.Text()                                            // for the model, success or not
//
// A call passes these steps in order: find the tool, check scopes, decode and
// validate, inject, Validate, approve, run under the timeout, encode. A tool
// never runs on arguments that failed a step.
//
// A [Schema] takes a model's own answer through the same decoding and validation.
//
// The package imports only the standard library, and nothing that imports reflect.
package tool
