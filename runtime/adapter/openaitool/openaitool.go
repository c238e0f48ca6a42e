// Package openaitool connects a [tool.Dispatcher] to OpenAI's Go SDK, and so to
// any server that speaks one of its two APIs.
//
// For Chat Completions, [ChatTools] gives the definitions for a request, and
// [ChatDispatch] runs the calls in a reply. For Responses, [ResponsesTools] and
// [ResponsesDispatch] do, and [ResponsesToolbox] adds deferred loading and namespaces.
// [ChatTurn] and [ResponsesTurn] give a reply as the next request must have it.
// [ChatAccumulate] and [ResponsesAccumulate] gather a stream. [ChatToolbox] and
// [ChatRecover] are for the quirks of some compatible servers.
// The shapes and schema rules are those of package [provider].
package openaitool

import (
	"fmt"
	"slices"

	"github.com/openai/openai-go/v3/packages/param"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// responseFormat returns def as a response format, if format is one of those that the API has.
func responseFormat(def tool.Definition, format provider.Format, dialects ...*dialect.Dialect) (dialect.Declaration, error) {
	names := dialect.Map(dialects, func(d *dialect.Dialect) string { return d.Name })
	i := slices.Index(names, string(format))
	if i < 0 {
		return dialect.Declaration{}, fmt.Errorf("the format %q is not for this API, whose formats are %s", format, names)
	}
	return dialects[i].ResponseFormat(def)
}

// unlessZero leaves a zero value out of the request.
func unlessZero[T comparable](value T) (opt param.Opt[T]) {
	if value != opt.Value {
		opt = param.NewOpt(value)
	}
	return opt
}
