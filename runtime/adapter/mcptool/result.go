package mcptool

import (
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/internal/mcpserve"
	"github.com/toolgen/toolgen/runtime/tool"
)

func convert(reply mcpserve.Reply) (*mcp.CallToolResult, error) {
	switch {
	case reply.CannotAsk != "":
		return nil, &jsonrpc.Error{
			Code: mcp.CodeMissingRequiredClientCapabilities, Message: reply.CannotAsk, Data: json.RawMessage(mcpserve.RequiredCapabilities),
		}
	case reply.Question != "":
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{mcpserve.FormID: form(reply.Question)}, RequestState: reply.State}, nil
	}
	out := &mcp.CallToolResult{Meta: reply.Meta, IsError: reply.IsError, Content: make([]mcp.Content, len(reply.Content))}
	if reply.Structured != nil {
		out.StructuredContent = json.RawMessage(reply.Structured)
	}
	for i, part := range reply.Content {
		out.Content[i] = content(part, nil)
	}
	for _, part := range reply.ForUser {
		out.Content = append(out.Content, content(part, &mcp.Annotations{Audience: []mcp.Role{"user"}}))
	}
	return out, nil
}

func content(part tool.Part, annotations *mcp.Annotations) mcp.Content {
	switch part.Kind {
	case tool.PartImage:
		return &mcp.ImageContent{MIMEType: part.MIMEType, Data: part.Data, Annotations: annotations}
	case tool.PartAudio:
		return &mcp.AudioContent{MIMEType: part.MIMEType, Data: part.Data, Annotations: annotations}
	case tool.PartFile:
		return &mcp.EmbeddedResource{Resource: resource(part), Annotations: annotations}
	case tool.PartLink:
		return &mcp.ResourceLink{URI: mcpserve.URI(part), Name: mcpserve.LinkName(part), MIMEType: part.MIMEType, Annotations: annotations}
	default:
		return &mcp.TextContent{Text: part.String(), Annotations: annotations}
	}
}

func resource(file tool.Part) *mcp.ResourceContents {
	r := &mcp.ResourceContents{URI: mcpserve.URI(file), MIMEType: file.MIMEType}
	switch {
	case mcpserve.IsText(file):
		r.Text = string(file.Data)
	case file.Data == nil:
		r.Blob = []byte{} // The SDK omits a nil blob, and a resource needs that or text.
	default:
		r.Blob = file.Data
	}
	return r
}
