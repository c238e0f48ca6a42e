package dialect

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/toolgen/toolgen/runtime/tool"
)

// signatures holds how the files of each type begin, with "?" for any byte.
var signatures = []struct{ start, mimeType string }{
	{"\x89PNG\r\n\x1a\n", "image/png"}, {"\xff\xd8\xff", "image/jpeg"}, {"GIF87a", "image/gif"}, {"GIF89a", "image/gif"},
	{"RIFF????WEBP", "image/webp"}, {"%PDF-", pdf},
	{"BM????\x00\x00\x00\x00", "image/bmp"}, {"II*\x00", "image/tiff"}, {"MM\x00*", "image/tiff"}, {"\x00\x00\x01\x00", "image/x-icon"},
	{"????ftypavi", "image/avif"}, {"????ftyphei", "image/heic"}, {"????ftypmif", "image/heif"}, {"????ftyp", "video/mp4"},
	{"RIFF????WAVE", "audio/wav"}, {"PK\x03\x04", "application/zip"}, {"\x1f\x8b\x08", "application/gzip"},
}

// textTypes tells the text that a tool gets in place of an image: an error page, or the image still in base64.
var textTypes = []struct {
	start    *regexp.Regexp
	mimeType string
}{
	{regexp.MustCompile(`(?is)^\s*(<\?xml.*)?<svg`), "image/svg+xml"},
	{regexp.MustCompile(`^\s*<\?xml`), "application/xml"},
	{regexp.MustCompile(`^\s*<[!a-zA-Z]`), "text/html"},
	{regexp.MustCompile(`^\s*[{\[]`), "application/json"},
	{regexp.MustCompile(`^(data:|iVBORw0KGgo|/9j/|R0lGOD|UklGR|JVBERi)|(?s)\s.{12}|.{12}\s`), "text/plain"},
}

// sniff returns the media type that data plainly has, and otherwise its label. It is not
// http.DetectContentType, which would link net/http, and which always has an answer.
func sniff(label string, data []byte) string {
	for _, s := range signatures {
		matches := len(data) >= len(s.start)
		for i := 0; matches && i < len(s.start); i++ {
			matches = s.start[i] == '?' || s.start[i] == data[i]
		}
		if matches {
			return s.mimeType
		}
	}
	head := bytes.TrimPrefix(data[:min(len(data), 1024)], []byte("\ufeff"))
	if label == pdf && bytes.Contains(head, []byte("%PDF-")) { // Readers allow other bytes before it.
		return pdf
	}
	// The end of head may be part of a character.
	isBinary := func(c rune) bool { return c == utf8.RuneError || unicode.IsControl(c) && !unicode.IsSpace(c) }
	if i := bytes.IndexFunc(head, isBinary); i < 0 || len(data) > 1024 && i > len(head)-utf8.UTFMax {
		for _, t := range textTypes {
			if t.start.Match(head) {
				return t.mimeType
			}
		}
	}
	return label
}

var imageHeaders = map[string]func(io.Reader) (image.Config, error){
	"image/png": png.DecodeConfig, "image/jpeg": jpeg.DecodeConfig, "image/gif": gif.DecodeConfig,
}

// longestSide returns 0 for what it cannot measure.
func longestSide(part tool.Part) int {
	if part.MIMEType == "image/webp" {
		return longestWebPSide(part.Data)
	}
	if read := imageHeaders[part.MIMEType]; read != nil {
		if header, err := read(bytes.NewReader(part.Data)); err == nil {
			return max(header.Width, header.Height)
		}
	}
	return 0
}

// longestWebPSide reads the first chunk, as RFC 9649 lays it out. The standard library has no WebP.
func longestWebPSide(data []byte) int {
	var header [32]byte
	copy(header[:], data)
	bits := func(offset, skip, n int) int {
		return int(binary.LittleEndian.Uint32(header[offset:]) >> skip & (1<<n - 1))
	}
	switch string(header[12:16]) {
	case "VP8 ":
		return max(bits(26, 0, 14), bits(26, 16, 14))
	case "VP8L":
		return max(bits(21, 0, 14), bits(21, 14, 14)) + 1
	case "VP8X":
		return max(bits(24, 0, 24), bits(27, 0, 24)) + 1
	}
	return 0
}
