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

// Part is one piece of [Content]. Make one with [Text], [Image], [Audio] or [File].
type Part struct {
	Kind     PartKind
	Text     string // of a text part
	Name     string // of a file: its name, or a URI
	MIMEType string
	Data     []byte
}

// PartKind says what a [Part] holds.
type PartKind string

// The kinds of [Part].
const (
	PartText  PartKind = "text"
	PartImage PartKind = "image"
	PartAudio PartKind = "audio"
	PartFile  PartKind = "file"
)

// Text returns a part that holds text.
func Text(text string) Part { return Part{Kind: PartText, Text: text} }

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

// String returns a text part's text. For another part it returns a short
// stand-in, for where the part itself cannot go.
func (p Part) String() string {
	if p.Kind == PartText {
		return p.Text
	}
	return "[" + strings.TrimSpace(string(p.Kind)+" "+p.Name) + ": " +
		cmp.Or(p.MIMEType, "unknown type") + ", " + strconv.Itoa(len(p.Data)) + " bytes, not shown]"
}
