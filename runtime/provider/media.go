package provider

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/mediatype"
	"github.com/toolgen/toolgen/runtime/tool"
)

const pdf = "application/pdf"

var commonMedia = []string{"image/jpeg", "image/png", "image/gif", "image/webp", pdf}

// mediaLimits says what an API takes in a result, beyond text.
type mediaLimits struct {
	types []string
}

// parts returns at least one part for a result, and only parts that the API
// takes: text that is not blank, and images and files of its types.
func (m mediaLimits) parts(r tool.Result) []tool.Part {
	content := r.Content()
	if content == nil {
		content = tool.Content{tool.Text(r.Text())}
	}
	var parts []tool.Part
	for _, part := range content {
		if part = m.adapt(part); part.Kind != tool.PartText || strings.TrimSpace(part.Text) != "" {
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		return []tool.Part{tool.Text(tool.Result{}.Text())}
	}
	return parts
}

// adapt goes by the media type, not the kind, so that a picture sent as a file is still seen.
func (m mediaLimits) adapt(part tool.Part) tool.Part {
	mimeType := mediatype.Base(part.MIMEType)
	taken := len(part.Data) > 0 && slices.Contains(m.types, mimeType)
	switch {
	case part.Kind == tool.PartText:
		return part
	case taken && mimeType == pdf:
		return tool.File(part.Name, mimeType, part.Data)
	case taken:
		return tool.Image(mimeType, part.Data)
	case part.Kind == tool.PartFile && mediatype.IsText(mimeType, part.Data):
		return tool.Text("[" + strings.TrimSpace("file "+part.Name) + ": " + mimeType + "]\n" + string(part.Data))
	}
	return tool.Text(part.String())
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
