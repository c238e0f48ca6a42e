package dialect

import (
	"encoding/base64"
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
	bytes, images, files  int // of all the parts in a request

	manyImages, manyImagesSide int // in a request with more images than this, each has the lower limit
}

// mediaBudget hands out what the limits allow to one part after another.
type mediaBudget struct {
	limits               mediaLimits
	bytes, images, files int // used so far
	longestSide          int // of those images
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
// It believes the bytes before the label, since an API refuses a part where the two differ.
func (b *mediaBudget) adapt(part tool.Part) tool.Part {
	mimeType := mediatype.Base(part.MIMEType)
	if part.Kind == tool.PartImage || slices.Contains(commonMedia, mimeType) {
		if actual := sniff(mimeType, part.Data); actual != mimeType {
			mimeType, part.MIMEType = actual, actual
		}
	}
	switch {
	case part.Kind == tool.PartText:
		return part
	case len(part.Data) > 0 && slices.Contains(b.limits.types, mimeType):
		taken := tool.Image(mimeType, part.Data)
		if mimeType == pdf {
			taken = tool.File(part.Name, mimeType, part.Data)
		}
		switch {
		case b.isTooLarge(taken):
			return tool.Text(placeholder(part, "too large"))
		case !b.hasRoomFor(taken):
			return tool.Text(placeholder(part, "too much media in one turn"))
		}
		b.spend(taken)
		return taken
	case part.Kind == tool.PartFile && mediatype.IsText(mimeType, part.Data):
		return tool.Text(fileLabel(part.Name, mimeType) + "\n" + string(part.Data))
	}
	return tool.Text(part.String())
}

func placeholder(part tool.Part, why string) string {
	return strings.TrimSuffix(part.String(), "]") + ": " + why + "]"
}

func over(n, limit int) bool { return limit > 0 && n > limit }

func (b *mediaBudget) isTooLarge(part tool.Part) bool {
	size := len(part.Data)
	if part.Kind == tool.PartFile {
		return over(size, b.limits.fileBytes) || over(size, b.limits.bytes)
	}
	return over(size, b.limits.imageBytes) || over(size, b.limits.bytes) || over(longestSide(part), b.limits.imageSide)
}

func (b *mediaBudget) hasRoomFor(part tool.Part) bool {
	after, limits := *b, b.limits
	after.spend(part)
	if over(after.bytes, limits.bytes) {
		return false
	}
	if part.Kind == tool.PartFile {
		return !over(after.files, limits.files)
	}
	return !over(after.images, limits.images) && (!over(after.images, limits.manyImages) || !over(after.longestSide, limits.manyImagesSide))
}

func (b *mediaBudget) spend(part tool.Part) {
	b.bytes += len(part.Data)
	if part.Kind == tool.PartFile {
		b.files++
		return
	}
	b.images++
	b.longestSide = max(b.longestSide, longestSide(part))
}

// Attachment is an image or a file in a conversation.
type Attachment struct {
	Part    tool.Part
	Replace func(text string) // puts text in its place; nil if it is the application's own, and not a tool's
}

// TrimMedia replaces the oldest attachments of a conversation, until the rest are within the limits on one request.
func (d *Dialect) TrimMedia(attachments []Attachment) {
	budget := mediaBudget{limits: d.media}
	for _, a := range attachments {
		if a.Replace == nil {
			budget.spend(a.Part)
		}
	}
	for _, a := range slices.Backward(attachments) {
		switch {
		case a.Replace == nil:
		case budget.hasRoomFor(a.Part):
			budget.spend(a.Part)
		default:
			a.Replace(placeholder(a.Part, "removed to make room for newer media"))
		}
	}
}

// Media returns the part that a request has as this type and these bytes.
func Media(mimeType string, data []byte) tool.Part {
	if strings.HasPrefix(mimeType, "image/") {
		return tool.Image(mimeType, data)
	}
	return tool.File("", mimeType, data)
}

// FromBase64 undoes [Base64]. What is not base64, such as a URL, has no bytes in the request.
func FromBase64(encoded string) []byte {
	data, _ := base64.StdEncoding.DecodeString(encoded)
	return data
}

// FromDataURL undoes [DataURL].
func FromDataURL(url string) tool.Part {
	mimeType, encoded, found := strings.Cut(strings.TrimPrefix(url, "data:"), ";base64,")
	if !found {
		mimeType = ""
	}
	return Media(mimeType, FromBase64(encoded))
}

// TextOnly returns a part as it goes to an API that takes no media.
func TextOnly(part tool.Part) tool.Part { return new(mediaBudget).adapt(part) }

// fileLabel is the line that names a file for the model.
func fileLabel(name, mimeType string) string {
	return "[" + strings.TrimSpace("file "+name) + ": " + mimeType + "]"
}
