package fantasytool

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"

	"charm.land/fantasy"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// StopTurn ends the agent's run once the calls of this reply have their results, whether the call that ctx belongs
// to succeeds or not. It is for a tool, an approver or middleware. Outside an agent's call it does nothing.
func StopTurn(ctx context.Context) {
	if e, ok := ctx.Value(extrasKey{}).(*extras); ok {
		e.stopTurn.Store(true)
	}
}

// extras is what a response can hold and a [tool.Result] cannot. A tool that has timed out may still write to it.
type extras struct {
	stopTurn      atomic.Bool
	errorMetadata atomic.Pointer[string]
	fatal         atomic.Pointer[error] // the Go error of a handler that [Run] has called
}

// endOfRun returns the error that ends the run, or nil. It is the dispatcher's, so that it is masked and has no secret.
// Middleware may have retried the handler or answered for it, or the call may have timed out, and then the run goes on.
func (e *extras) endOfRun(result tool.Result) error {
	if fatal := e.fatal.Load(); fatal != nil && result.Err != nil && result.Err.Kind == tool.KindFailed && errors.Is(result.Err, *fatal) {
		return result.Err
	}
	return nil
}

type extrasKey struct{}

func response(format provider.Format, result tool.Result, asked *extras) fantasy.ToolResponse {
	out := forModel(format, result)
	out.Metadata, out.StopTurn = metadata(result.ClientContent()), asked.stopTurn.Load()
	if given := asked.errorMetadata.Load(); given != nil && out.IsError {
		out.Metadata = *given
	}
	return out
}

// forModel has at most one image, which is all the media that fantasy's providers agree on. Google's drops a result that has one.
func forModel(format provider.Format, result tool.Result) fantasy.ToolResponse {
	text := provider.Parts(provider.OpenAI, result)[0].Text
	switch {
	case result.Err != nil && format == provider.Anthropic: // The other APIs are not told that it is an error.
		return fantasy.NewTextErrorResponse(result.Text())
	case result.Err != nil:
		return fantasy.NewTextErrorResponse(text)
	case result.Content() == nil || format == provider.Gemini:
		return fantasy.NewTextResponse(text)
	}
	var (
		out   fantasy.ToolResponse
		lines []string
	)
	for _, part := range provider.Parts(provider.Anthropic, result) {
		if part.Kind == tool.PartImage && out.Type == "" {
			out = fantasy.NewImageResponse(part.Data, part.MIMEType)
		} else {
			lines = append(lines, part.String())
		}
	}
	if out.Type == "" {
		return fantasy.NewTextResponse(text)
	}
	out.Content = strings.Join(lines, "\n")
	return out
}

// metadata is the text of a lone text or JSON part, and otherwise the parts as a JSON array.
func metadata(parts tool.Content) string {
	switch {
	case parts == nil:
		return ""
	case len(parts) == 1 && parts[0].Kind == tool.PartText:
		return parts[0].Text
	}
	data, _ := json.Marshal(parts) // They hold only strings and bytes.
	return string(data)
}
