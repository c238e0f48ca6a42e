package fantasytool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"charm.land/fantasy"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Import returns fantasy's own tools as a set, so that their calls pass a dispatcher's guards. Give them scopes,
// approval or hints with [tool.Set.Edit]. Each counts as a write until then, since a parallel tool need not be read-only.
//
// As in fantasy, only the presence of required properties is checked before a tool runs. Its response goes through
// [Content]. A Go error fails the call, and does not end the run. Its provider options are left behind.
func Import(tools ...fantasy.AgentTool) (tool.Set, error) {
	sets := make([]tool.Set, len(tools))
	for i, t := range tools {
		var err error
		if sets[i], err = importTool(t); err != nil {
			return tool.Set{}, fmt.Errorf("fantasytool: cannot import %q: %w", t.Info().Name, err)
		}
	}
	return tool.Join(sets...)
}

func importTool(t fantasy.AgentTool) (tool.Set, error) {
	if t.ProviderOptions()[markerKey] != nil {
		return tool.Set{}, errors.New("it is a dispatcher's tool already; use tool.Join on its set")
	}
	info := t.Info()
	if info.Parameters == nil {
		info.Parameters = object{}
	}
	schema, err := json.Marshal(struct {
		Type       string   `json:"type"`
		Properties object   `json:"properties"`
		Required   []string `json:"required,omitempty"`
	}{"object", info.Parameters, info.Required})
	if err != nil {
		return tool.Set{}, err
	}
	def := tool.Definition{Name: info.Name, Description: info.Description, InputSchema: string(schema), NullMayDiffer: bytes.Contains(schema, []byte("null"))}
	return tool.Dynamic(def, func(ctx context.Context, arguments []byte) (tool.Result, error) {
		if err := checkRequired(arguments, info.Required); err != nil {
			return tool.Result{}, err
		}
		response, err := t.Run(ctx, fantasy.ToolCall{ID: tool.CallID(ctx), Name: info.Name, Input: string(arguments)})
		if err != nil {
			keepExtras(ctx, response)
			return tool.Result{}, err
		}
		content, err := Content(ctx, response)
		return tool.ContentResult(content...), err
	})
}

func checkRequired(arguments []byte, required []string) error {
	var sent map[string]json.RawMessage
	errs := []error{json.Unmarshal(arguments, &sent)}
	for _, name := range required {
		if sent[name] == nil {
			errs = append(errs, tool.Invalid("/"+strings.NewReplacer("~", "~0", "/", "~1").Replace(name), "this property is required"))
		}
	}
	return errors.Join(errs...)
}

// Run calls a handler that was written for [fantasy.NewAgentTool], as the whole body of a generated tool.
// Its response goes through [Content]. A Go error fails the call and then ends the agent's run, as it does in fantasy.
//
// The handler's ToolCall has only the ID, since the input is in params.
func Run[P any](ctx context.Context, params P, handler func(context.Context, P, fantasy.ToolCall) (fantasy.ToolResponse, error)) (tool.Content, error) {
	response, err := handler(ctx, params, fantasy.ToolCall{ID: tool.CallID(ctx)})
	if err == nil {
		return Content(ctx, response)
	}
	keepExtras(ctx, response)
	if e, ok := ctx.Value(extrasKey{}).(*extras); ok {
		e.fatal.Store(&err)
	}
	return nil, err
}

// Content turns a fantasy response into what a generated tool returns, for code that still builds one.
// An error response is an error with the same text, which the model reads even under [tool.MaskErrors].
// Metadata is a part marked with [tool.ForClient]. StopTurn, and the metadata of an error, reach the agent through ctx.
func Content(ctx context.Context, response fantasy.ToolResponse) (tool.Content, error) {
	if keepExtras(ctx, response); response.IsError {
		return nil, errorResponse(response.Content)
	}
	var content tool.Content
	if response.Content != "" {
		content = append(content, tool.Text(response.Content))
	}
	switch {
	case response.Type != "image" && response.Type != "media":
	case strings.HasPrefix(response.MediaType, "image/"):
		content = append(content, tool.Image(response.MediaType, response.Data))
	case strings.HasPrefix(response.MediaType, "audio/"):
		content = append(content, tool.Audio(response.MediaType, response.Data))
	default:
		content = append(content, tool.File("", response.MediaType, response.Data))
	}
	switch data := []byte(response.Metadata); {
	case json.Valid(data):
		content = append(content, tool.ForClient(tool.JSON(data)))
	case len(data) > 0:
		content = append(content, tool.ForClient(tool.Text(response.Metadata)))
	}
	return content, nil
}

// errorResponse is a *tool.Error, so that nothing is put before its text, and a Fail, so that the text is never masked.
type errorResponse string

func (e errorResponse) Error() string { return string(e) }

func (e errorResponse) Unwrap() []error {
	return []error{&tool.Error{Kind: tool.KindFailed, Message: string(e)}, tool.Fail(string(e))}
}

func keepExtras(ctx context.Context, response fantasy.ToolResponse) {
	if response.StopTurn {
		StopTurn(ctx)
	}
	if e, ok := ctx.Value(extrasKey{}).(*extras); ok {
		e.errorMetadata.Store(&response.Metadata)
	}
}
