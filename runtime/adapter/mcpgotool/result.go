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
	for i, part := range reply.Content {
		out.Content[i] = content(part)
	}
	return out, nil
}

func content(part tool.Part) mcp.Content {
	encode := base64.StdEncoding.EncodeToString
	switch part.Kind {
	case tool.PartImage:
		return mcp.NewImageContent(encode(part.Data), part.MIMEType)
	case tool.PartAudio:
		return mcp.NewAudioContent(encode(part.Data), part.MIMEType)
	case tool.PartFile:
		if mcpserve.IsText(part) {
			return mcp.NewEmbeddedResource(mcp.TextResourceContents{URI: mcpserve.URI(part), MIMEType: part.MIMEType, Text: string(part.Data)})
		}
		return mcp.NewEmbeddedResource(mcp.BlobResourceContents{URI: mcpserve.URI(part), MIMEType: part.MIMEType, Blob: encode(part.Data)})
	case tool.PartLink:
		return mcp.NewResourceLink(mcpserve.URI(part), mcpserve.LinkName(part), "", part.MIMEType)
	default:
		return mcp.NewTextContent(part.String())
	}
}

// protocolError is sent with its own code.
type protocolError mcp.JSONRPCErrorDetails

func (e protocolError) Error() string { return e.Message }

func (e protocolError) JSONRPCError() mcp.JSONRPCError {
	return mcp.JSONRPCError{JSONRPC: mcp.JSONRPC_VERSION, Error: mcp.JSONRPCErrorDetails(e)}
}
