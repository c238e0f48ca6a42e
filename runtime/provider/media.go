package provider

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/mediatype"
	"github.com/toolgen/toolgen/runtime/tool"
)

const pdf = "application/pdf"

var commonMedia = []string{"image/jpeg", "image/png", "image/gif", "image/webp", pdf}

// mediaLimits says what an API takes in a result, beyond text. One part past a
// limit would fail this request and every later one. Zero is no limit.
type mediaLimits struct {
	types                 []string
	imageBytes, fileBytes int // of one part, before base64
	imageSide             int // in pixels
	bytes, images, files  int // of all the parts of a turn
}

// mediaBudget hands out what the limits allow to the results of one turn, in order.
type mediaBudget struct {
	limits               mediaLimits
	bytes, images, files int // used so far
}

// parts returns at least one part for a result, and only parts that the API
// takes: text that is not blank, and images and files within its limits.
func (b *mediaBudget) parts(r tool.Result) []tool.Part {
	content := r.Content()
	if content == nil {
		content = tool.Content{tool.Text(r.Text())}
	}
	var parts []tool.Part
	for _, part := range content {
		if part = b.adapt(part); part.Kind != tool.PartText || strings.TrimSpace(part.Text) != "" {
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		return []tool.Part{tool.Text(tool.Result{}.Text())}
	}
	return parts
}

// adapt goes by the media type, not the kind, so that a picture sent as a file is still seen.
func (b *mediaBudget) adapt(part tool.Part) tool.Part {
	mimeType := mediatype.Base(part.MIMEType)
	switch {
	case part.Kind == tool.PartText:
		return part
	case len(part.Data) > 0 && slices.Contains(b.limits.types, mimeType):
		media := tool.Image(mimeType, part.Data)
		if mimeType == pdf {
			media = tool.File(part.Name, mimeType, part.Data)
		}
		if why := b.spend(media); why != "" {
			return tool.Text(strings.TrimSuffix(part.String(), "]") + ": " + why + "]")
		}
		return media
	case part.Kind == tool.PartFile && mediatype.IsText(mimeType, part.Data):
		return tool.Text(fileLabel(part.Name, mimeType) + "\n" + string(part.Data))
	}
	return tool.Text(part.String())
}

// spend counts an image or a file, or returns why there is no room for it.
func (b *mediaBudget) spend(part tool.Part) string {
	mostBytes, count, mostParts := b.limits.imageBytes, &b.images, b.limits.images
	if part.Kind == tool.PartFile {
		mostBytes, count, mostParts = b.limits.fileBytes, &b.files, b.limits.files
	}
	over := func(n, limit int) bool { return limit > 0 && n > limit }
	size := len(part.Data)
	switch {
	case over(size, mostBytes), over(size, b.limits.bytes), b.limits.imageSide > 0 && longestSide(part) > b.limits.imageSide:
		return "too large"
	case over(b.bytes+size, b.limits.bytes), over(*count+1, mostParts):
		return "too much media in one turn"
	}
	b.bytes += size
	*count++
	return ""
}

var imageHeaders = map[string]func(io.Reader) (image.Config, error){
	"image/png": png.DecodeConfig, "image/jpeg": jpeg.DecodeConfig, "image/gif": gif.DecodeConfig,
}

// longestSide returns 0 for what the standard library cannot measure.
func longestSide(part tool.Part) int {
	if read := imageHeaders[part.MIMEType]; read != nil {
		if header, err := read(bytes.NewReader(part.Data)); err == nil {
			return max(header.Width, header.Height)
		}
	}
	return 0
}

func fileLabel(name, mimeType string) string {
	return "[" + strings.TrimSpace("file "+name) + ": " + mimeType + "]"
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
