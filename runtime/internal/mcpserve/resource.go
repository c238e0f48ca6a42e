package mcpserve

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/mediatype"
	"github.com/toolgen/toolgen/runtime/tool"
)

// URI makes a URI of the name of a file or link, unless it is one. A scheme of one letter is a Windows drive.
func URI(part tool.Part) string {
	if u, err := url.Parse(part.Name); err == nil && len(u.Scheme) > 1 && !strings.Contains(part.Name, " ") {
		return part.Name
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(cmp.Or(part.Name, "unnamed"), "/")}).String()
}

// LinkName returns the name that a resource link must have.
func LinkName(link tool.Part) string { return cmp.Or(link.Text, link.Name) }

// IsText reports whether a file goes as a resource's text. An empty one is a blob, since an SDK omits empty text.
func IsText(file tool.Part) bool {
	return len(file.Data) > 0 && mediatype.IsText(file.MIMEType, file.Data)
}

// firstRevisionWith has the kinds of content that older clients do not know, and may refuse a whole result for.
var firstRevisionWith = map[tool.PartKind]string{tool.PartAudio: "2025-03-26", tool.PartLink: "2025-06-18"}

// forRevision turns into text the content that a client of that revision cannot read.
func (r Reply) forRevision(revision string) Reply {
	for _, parts := range [...]tool.Content{r.Content, r.ForUser} {
		for i, part := range parts {
			if revision != "" && revision < firstRevisionWith[part.Kind] {
				parts[i] = tool.Text(part.String())
			}
		}
	}
	return r
}
