package mcptool

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const longestName = 64

// portableNames returns a name for each tool that every provider accepts. One that is so already stays.
// Where changing the others would make two alike, or one too long, each of those ends in a digest of its
// own name, so that the names do not depend on the order of the list.
func portableNames(tools []*mcp.Tool) []string {
	names, uses := make([]string, len(tools)), map[string]int{}
	for i, t := range tools {
		names[i] = portable(t.Name)
		uses[names[i]]++
	}
	for i, t := range tools {
		name := names[i]
		if len(name) <= longestName && (name == t.Name || uses[name] == 1) {
			continue
		}
		for digest := sha256.Sum256([]byte(t.Name)); uses[names[i]] > 0; digest = sha256.Sum256(digest[:]) {
			suffix := fmt.Sprintf("_%x", digest[:4])
			names[i] = name[:min(len(name), longestName-len(suffix))] + suffix
		}
		uses[names[i]]++
	}
	return names
}

func portable(name string) string {
	name = strings.Map(func(r rune) rune {
		if r == '-' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
			return r
		}
		return '_'
	}, name)
	if name == "" || strings.ContainsAny(name[:1], "-0123456789") {
		return "_" + name
	}
	return name
}
