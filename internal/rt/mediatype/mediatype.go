// Package mediatype answers what the providers and the adapters ask of a media type.
package mediatype

import (
	"strings"
	"unicode/utf8"
)

// Base returns a media type in lower case and without its parameters: "text/csv" for "Text/CSV; header=present".
func Base(mediaType string) string {
	base, _, _ := strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(base))
}

// IsText reports whether data of that media type can be sent as text: the type
// is text/*, JSON, XML or YAML, and the data is UTF-8.
func IsText(mediaType string, data []byte) bool {
	base := Base(mediaType)
	// The syntax of "application/ld+json" is what follows the plus.
	syntax := base[strings.LastIndexAny(base, "/+")+1:]
	return (strings.HasPrefix(base, "text/") || syntax == "json" || syntax == "xml" || syntax == "yaml") && utf8.Valid(data)
}
