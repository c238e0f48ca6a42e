package dialect

import (
	"bytes"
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

// pdf is the one media type that goes as a file. The others that an API takes are images.
const pdf = "application/pdf"

// commonMedia holds the media types that most APIs take.
var commonMedia = []string{"image/jpeg", "image/png", "image/gif", "image/webp", pdf}

// mediaLimits says what an API takes in a result, beyond text. One part past a
// limit would fail this request and every later one. Zero means no limit.
type mediaLimits struct {
	types                 []string
	imageBytes, fileBytes int // of one part, before base64
	imageSide             int // in pixels
	bytes, images, files  int // of all the parts of a turn's results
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
		taken := tool.Image(mimeType, part.Data)
		if mimeType == pdf {
			taken = tool.File(part.Name, mimeType, part.Data)
		}
		if why := b.spend(taken); why != "" {
			return tool.Text(strings.TrimSuffix(part.String(), "]") + ": " + why + "]")
		}
		return taken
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

// fileLabel is the line that names a file for the model.
func fileLabel(name, mimeType string) string {
	return "[" + strings.TrimSpace("file "+name) + ": " + mimeType + "]"
}
