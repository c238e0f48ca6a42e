package provider

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/runtime/tool"
)

const pdf = "application/pdf"

// mediaTypes lists what each API takes in a result. Chat Completions takes only text.
var mediaTypes = map[Format][]string{
	Anthropic: {"image/jpeg", "image/png", "image/gif", "image/webp", pdf},
	Responses: {"image/jpeg", "image/png", "image/gif", "image/webp", pdf},
	Gemini:    {"image/jpeg", "image/png", "image/webp", pdf},
}

// parts returns at least one part for a result, and only parts that the API
// takes: text that is not blank, and images and files of its mediaTypes.
func (d dialect) parts(r tool.Result) []tool.Part {
	content := r.Content()
	if content == nil {
		content = tool.Content{tool.Text(r.Text())}
	}
	var parts []tool.Part
	for _, part := range content {
		if part = d.adapt(part); part.Kind != tool.PartText || strings.TrimSpace(part.Text) != "" {
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		return []tool.Part{tool.Text(tool.Result{}.Text())}
	}
	return parts
}

// adapt goes by the media type, not the kind, so that a picture sent as a file is still seen.
func (d dialect) adapt(part tool.Part) tool.Part {
	mimeType, _, _ := strings.Cut(strings.ToLower(part.MIMEType), ";")
	mimeType = strings.TrimSpace(mimeType)
	taken := len(part.Data) > 0 && slices.Contains(mediaTypes[d.api], mimeType)
	switch {
	case part.Kind == tool.PartText:
		return part
	case taken && mimeType == pdf:
		return tool.File(part.Name, mimeType, part.Data)
	case taken:
		return tool.Image(mimeType, part.Data)
	case part.Kind == tool.PartFile && isText(mimeType) && utf8.Valid(part.Data):
		return tool.Text("[" + strings.TrimSpace("file "+part.Name) + ": " + mimeType + "]\n" + string(part.Data))
	}
	return tool.Text(part.String())
}

func isText(mimeType string) bool {
	return strings.HasPrefix(mimeType, "text/") || mimeType == "application/json"
}

func hasMedia(parts []tool.Part) bool {
	return slices.ContainsFunc(parts, func(p tool.Part) bool { return p.Kind != tool.PartText })
}

func joinText(parts []tool.Part) string {
	var lines []string
	for _, part := range parts {
		if part.Kind == tool.PartText {
			lines = append(lines, part.Text)
		}
	}
	return strings.Join(lines, "\n")
}

func base64Data(part tool.Part) string { return base64.StdEncoding.EncodeToString(part.Data) }

func dataURL(part tool.Part) string { return "data:" + part.MIMEType + ";base64," + base64Data(part) }
