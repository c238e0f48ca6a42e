package mcptool

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/internal/clientjson"
	"github.com/toolgen/toolgen/runtime/tool"
)

var (
	errNeedsInput   = errors.New("the client has multi round-trip requests turned off")
	errUnstructured = errors.New("it lacks the structured content that its output schema promises")
	errRounded      = errors.New("it has an integer past 2^53 that was rounded on the way, and no text that gives it exactly")
)

// forUserAlone stands in for a result that would otherwise be empty.
const forUserAlone = "(its output is for the user alone, and is not shown)"

func (r *remote) convert(ctx context.Context, result *mcp.CallToolResult) (tool.Result, error) {
	var parts, forUser tool.Content
	for _, block := range result.Content {
		if audience := audienceOf(block); len(audience) > 0 && !slices.Contains(audience, "assistant") {
			forUser = append(forUser, part(block))
		} else {
			parts = append(parts, part(block))
		}
	}
	converted, err := r.resultOf(ctx, result, parts, forUser)
	return converted.WithClientContent(forUser...), err
}

// resultOf makes a result of the structured content, and of the parts that a model may read.
func (r *remote) resultOf(ctx context.Context, result *mcp.CallToolResult, parts, forUser tool.Content) (tool.Result, error) {
	value, valueIsForClient := result.StructuredContent, result.Meta[clientjson.MetaKey] == true
	if _, isNull := value.(json.RawMessage); isNull {
		value = nil // From v1.9.1, the SDK keeps a null, and nothing else, as raw JSON.
	}
	if parts == nil && forUser != nil && value == nil {
		parts = tool.Content{tool.Text(forUserAlone)}
	}
	switch {
	case result.NeedsInput():
		return tool.Result{}, needsInput(errNeedsInput)
	case result.IsError:
		if len(parts) == 0 && value != nil && !valueIsForClient {
			parts = tool.Content{tool.Text(encodeJSON(value))}
		}
		return tool.Result{}, r.reported(tool.ContentResult(parts...).Text())
	case value == nil && r.output == nil:
		if len(parts) == 1 && parts[0].Kind == tool.PartText {
			return tool.TextResult(parts[0].Text), nil
		}
		return tool.ContentResult(parts...), nil
	}
	if r.output != nil {
		switch problem, err := r.output.Result(ctx, value); {
		case err != nil:
			return r.unusable(err)
		case problem != "" && value == nil:
			return r.unusable(errUnstructured)
		case problem != "":
			return r.unusable(errors.New("it does not match its output schema: " + problem))
		}
	}
	data, others := exactJSON(value, parts)
	if data == nil {
		data, _ = exactJSON(value, forUser)
	}
	switch {
	case data == nil:
		return r.unusable(errRounded)
	case valueIsForClient:
		return tool.ContentResult(parts...).WithClientContent(tool.JSON(data)), nil
	case len(others) == 0:
		return tool.JSONResult(data), nil
	}
	all := tool.ContentResult(append(others, tool.JSON(data))...)
	if slices.ContainsFunc(others, func(p tool.Part) bool { return p.Kind != tool.PartText }) {
		return all, nil
	}
	return tool.JSONResult(data).WithText(all.Text()), nil // As JSON, it is something that tool.FitResults can cut.
}

// exactJSON encodes structured content, and returns the parts that do not repeat it. An older SDK's client decodes every
// number as a float64, so the exact digits come from the text that the protocol asks a server to send as well.
// The JSON is nil if there is no such text, and a number may have been rounded.
func exactJSON(value any, parts tool.Content) (data []byte, others tool.Content) {
	for i, p := range parts {
		if p.Kind != tool.PartText {
			continue
		}
		// A server that wraps a value as {"result": …} sends the bare value as text.
		text := []byte(p.Text)
		for _, candidate := range [][]byte{text, structured.Wrapped.Content(text), structured.Wrapped.Content([]byte(encodeJSON(p.Text)))} {
			if decoded, err := jsonschema.UnmarshalJSON(bytes.NewReader(candidate)); err == nil && sameJSON(decoded, value) {
				return candidate, slices.Concat(parts[:i], parts[i+1:])
			}
		}
	}
	if mayBeRounded(value) {
		return nil, parts
	}
	return []byte(encodeJSON(value)), parts
}

// sameJSON compares a value whose numbers are all json.Number with one from the SDK, as exactly as the SDK has kept it.
func sameJSON(exact, received any) bool {
	number, isNumber := exact.(json.Number)
	switch received := received.(type) {
	case float64:
		rounded, err := number.Float64()
		return err == nil && rounded == received
	case json.Number:
		a, _ := decimal.Parse(string(number))
		b, _ := decimal.Parse(string(received))
		return isNumber && a.Compare(b) == 0
	case []any:
		items, ok := exact.([]any)
		return ok && slices.EqualFunc(items, received, sameJSON)
	case map[string]any:
		members, ok := exact.(map[string]any)
		return ok && maps.EqualFunc(members, received, sameJSON)
	}
	return exact == received
}

// mayBeRounded looks for a number that would be written as an integer, with digits that a float64 does not keep.
func mayBeRounded(value any) bool {
	switch value := value.(type) {
	case float64:
		return math.Abs(value) >= 1<<53 && math.Abs(value) < 1e21
	case []any:
		return slices.ContainsFunc(value, mayBeRounded)
	case map[string]any:
		for _, inner := range value {
			if mayBeRounded(inner) {
				return true
			}
		}
	}
	return false
}

// audienceOf returns whom the server meant a block for, or nil if it does not say.
func audienceOf(block mcp.Content) []mcp.Role {
	var annotations *mcp.Annotations
	switch block := block.(type) {
	case *mcp.TextContent:
		annotations = block.Annotations
	case *mcp.ImageContent:
		annotations = block.Annotations
	case *mcp.AudioContent:
		annotations = block.Annotations
	case *mcp.ResourceLink:
		annotations = block.Annotations
	case *mcp.EmbeddedResource:
		annotations = block.Annotations
	}
	if annotations == nil {
		return nil
	}
	return annotations.Audience
}

func part(block mcp.Content) tool.Part {
	switch block := block.(type) {
	case *mcp.TextContent:
		return tool.Text(block.Text)
	case *mcp.ImageContent:
		return tool.Image(block.MIMEType, block.Data)
	case *mcp.AudioContent:
		return tool.Audio(block.MIMEType, block.Data)
	case *mcp.ResourceLink:
		return tool.Link(block.URI, cmp.Or(block.Title, block.Name), block.MIMEType)
	case *mcp.EmbeddedResource:
		switch file := block.Resource; {
		case file != nil && file.Blob != nil:
			return tool.File(file.URI, file.MIMEType, file.Blob)
		case file != nil:
			return tool.File(file.URI, cmp.Or(file.MIMEType, "text/plain"), []byte(file.Text))
		}
	}
	return tool.Text(encodeJSON(block))
}
