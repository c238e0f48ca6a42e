package tool

import (
	"cmp"
	"strconv"
	"strings"
)

// Content is a result of text, images, audio and files. A tool returns it in place of a JSON result:
//
//	func Chart(ctx context.Context, q Query) (tool.Content, error)
type Content []Part

// Part is one piece of [Content]. Make one with [Text], [JSON], [Image], [Audio], [File] or [Link].
type Part struct {
	Kind     PartKind
	Text     string // a text part's text, or a link's title
	Name     string // a file's name or URI, or a link's URI
	MIMEType string
	Data     []byte

	forClient bool
}

// PartKind says what a [Part] holds.
type PartKind string

// The kinds of [Part].
const (
	PartText  PartKind = "text"
	PartImage PartKind = "image"
	PartAudio PartKind = "audio"
	PartFile  PartKind = "file"
	PartLink  PartKind = "link"
)

// Text returns a part that holds text.
func Text(text string) Part { return Part{Kind: PartText, Text: text} }

// JSON returns a text part that holds a JSON object, for a tool that returns data beside media.
// MCP serves the first such part as structured content too.
func JSON(object []byte) Part {
	return Part{Kind: PartText, Text: string(object), MIMEType: "application/json"}
}

// Image returns a part that holds an image, such as "image/png".
func Image(mimeType string, data []byte) Part {
	return Part{Kind: PartImage, MIMEType: mimeType, Data: data}
}

// Audio returns a part that holds sound, such as "audio/wav".
func Audio(mimeType string, data []byte) Part {
	return Part{Kind: PartAudio, MIMEType: mimeType, Data: data}
}

// File returns a part that holds a file. The name may be a URI.
func File(name, mimeType string, data []byte) Part {
	return Part{Kind: PartFile, Name: name, MIMEType: mimeType, Data: data}
}

// Link returns a part that points to a resource without holding it. The title may be empty.
func Link(uri, title, mimeType string) Part {
	return Part{Kind: PartLink, Name: uri, Text: title, MIMEType: mimeType}
}

// ForClient marks a part as for the application, such as the rows behind a table. No model is sent it:
// it is in [Result.ClientContent] alone. Over MCP, a [JSON] part is the structured content, with no copy as text.
func ForClient(part Part) Part {
	part.forClient = true
	return part
}

// only returns a copy of the parts that are for the client, or of the others. It is nil if there are none.
func (c Content) only(forClient bool) (parts Content) {
	for _, part := range c {
		if part.forClient == forClient {
			parts = append(parts, part)
		}
	}
	return parts
}

// String returns a text part's text. For another part it returns a short
// placeholder, for where the part itself cannot be sent.
func (p Part) String() string {
	switch p.Kind {
	case PartText:
		return p.Text
	case PartLink:
		return "[link: " + strings.TrimSpace(p.Text+" <"+p.Name+">") + "]"
	}
	return "[" + strings.TrimSpace(string(p.Kind)+" "+p.Name) + ": " +
		cmp.Or(p.MIMEType, "unknown type") + ", " + strconv.Itoa(len(p.Data)) + " bytes, not shown]"
}
