package mcptool

import (
	"cmp"
	"mime"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func convert(def tool.Definition, result tool.Result) *mcp.CallToolResult {
	out := &mcp.CallToolResult{IsError: result.Err != nil}
	if structured := provider.StructuredContent(def, result); structured != nil {
		out.StructuredContent = structured
	}
	parts := result.Content()
	if parts == nil {
		parts = tool.Content{tool.Text(result.Text())}
	}
	for _, part := range parts {
		out.Content = append(out.Content, content(part))
	}
	return out
}

func content(part tool.Part) mcp.Content {
	switch part.Kind {
	case tool.PartImage:
		return &mcp.ImageContent{MIMEType: part.MIMEType, Data: part.Data}
	case tool.PartAudio:
		return &mcp.AudioContent{MIMEType: part.MIMEType, Data: part.Data}
	case tool.PartFile:
		return &mcp.EmbeddedResource{Resource: resource(part)}
	default:
		return &mcp.TextContent{Text: part.String()}
	}
}

func resource(file tool.Part) *mcp.ResourceContents {
	r := &mcp.ResourceContents{URI: uri(file.Name), MIMEType: file.MIMEType}
	switch {
	case len(file.Data) == 0:
		r.Blob = []byte{} // The SDK omits empty text and a nil blob, and a resource needs one of the two.
	case isText(file.MIMEType) && utf8.Valid(file.Data):
		r.Text = string(file.Data)
	default:
		r.Blob = file.Data
	}
	return r
}

// uri makes a URI of a file's name, unless it is one. A scheme of one letter is a Windows drive.
func uri(name string) string {
	if u, err := url.Parse(name); err == nil && len(u.Scheme) > 1 && !strings.Contains(name, " ") {
		return name
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(cmp.Or(name, "unnamed"), "/")}).String()
}

func isText(mimeType string) bool {
	base, _, _ := mime.ParseMediaType(mimeType)
	// The format of "application/ld+json" is what follows the plus.
	switch base[strings.LastIndexAny(base, "/+")+1:] {
	case "json", "xml", "yaml":
		return true
	}
	return strings.HasPrefix(base, "text/")
}
