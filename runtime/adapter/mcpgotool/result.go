package mcpgotool

import (
	"encoding/base64"
	"encoding/json"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/toolgen/toolgen/runtime/internal/mcpserve"
	"github.com/toolgen/toolgen/runtime/tool"
)

func convert(reply mcpserve.Reply) (*mcp.CallToolResult, error) {
	switch {
	case reply.CannotAsk != "":
		return nil, server.NewHandlerError(protocolError{
			Code: mcp.MISSING_REQUIRED_CLIENT_CAPABILITY, Message: reply.CannotAsk, Data: json.RawMessage(mcpserve.RequiredCapabilities),
		})
	case reply.Question != "":
		return server.NewInputRequestBuilder(reply.State).Elicit(mcpserve.FormID, form(reply.Question)).ToolResult(), nil
	}
	out := &mcp.CallToolResult{IsError: reply.IsError, Content: make([]mcp.Content, len(reply.Content))}
	if reply.Structured != nil {
		out.StructuredContent = json.RawMessage(reply.Structured)
	}
	if reply.Meta != nil {
		out.Meta = mcp.NewMetaFromMap(reply.Meta)
	}
	for i, part := range reply.Content {
		out.Content[i] = content(part, mcp.Annotated{})
	}
	for _, part := range reply.ForUser {
		out.Content = append(out.Content, content(part, mcp.Annotated{Annotations: &mcp.Annotations{Audience: []mcp.Role{mcp.RoleUser}}}))
	}
	return out, nil
}

func content(part tool.Part, annotated mcp.Annotated) mcp.Content {
	encode := base64.StdEncoding.EncodeToString
	switch part.Kind {
	case tool.PartImage:
		return mcp.ImageContent{Annotated: annotated, Type: mcp.ContentTypeImage, Data: encode(part.Data), MIMEType: part.MIMEType}
	case tool.PartAudio:
		return mcp.AudioContent{Annotated: annotated, Type: mcp.ContentTypeAudio, Data: encode(part.Data), MIMEType: part.MIMEType}
	case tool.PartFile:
		return mcp.EmbeddedResource{Annotated: annotated, Type: mcp.ContentTypeResource, Resource: resource(part)}
	case tool.PartLink:
		link := mcp.NewResourceLink(mcpserve.URI(part), mcpserve.LinkName(part), "", part.MIMEType)
		link.Annotated = annotated
		return link
	default:
		return mcp.TextContent{Annotated: annotated, Type: mcp.ContentTypeText, Text: part.String()}
	}
}

func resource(file tool.Part) mcp.ResourceContents {
	if mcpserve.IsText(file) {
		return mcp.TextResourceContents{URI: mcpserve.URI(file), MIMEType: file.MIMEType, Text: string(file.Data)}
	}
	return mcp.BlobResourceContents{URI: mcpserve.URI(file), MIMEType: file.MIMEType, Blob: base64.StdEncoding.EncodeToString(file.Data)}
}

// protocolError is sent with its own code.
type protocolError mcp.JSONRPCErrorDetails

func (e protocolError) Error() string { return e.Message }

func (e protocolError) JSONRPCError() mcp.JSONRPCError {
	return mcp.JSONRPCError{JSONRPC: mcp.JSONRPC_VERSION, Error: mcp.JSONRPCErrorDetails(e)}
}
