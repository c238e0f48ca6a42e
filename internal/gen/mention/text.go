package mention

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/gen/naming"
)

// Only letters that have case continue a name, since Chinese and Japanese put no space beside one.
const (
	letters = `[\p{Lu}\p{Ll}\p{Nd}_]+`
	dotted  = letters + `(?:\.` + letters + `)*`
)

// candidate matches a name or a doc link; and a quotation or a URL as a whole, so that nothing in it is replaced.
var candidate = regexp.MustCompile(`"[^"\n]*"|[a-z]+://\S+|\[\*?` + dotted + `\]|` + dotted)

// replace rewrites the mentions in prose, and leaves its blocks of code. The first scope that has a name decides.
func replace(prose string, scopes ...names) string {
	var out strings.Builder
	fenced := false
	for line := range strings.Lines(prose) {
		text := strings.TrimSpace(line)
		isFence := strings.Count(text, "```") == 1
		if fenced = fenced != isFence; fenced || isFence || isCode(line) {
			out.WriteString(line)
			continue
		}
		done := 0
		for _, at := range candidate.FindAllStringIndex(line, -1) {
			if name := jsonName(line[:at[0]], line[at[0]:at[1]], line[at[1]:], scopes); name != "" {
				out.WriteString(line[done:at[0]] + name)
				done = at[1]
			}
		}
		out.WriteString(line[done:])
	}
	return out.String()
}

var (
	listItem = regexp.MustCompile(`^ *([-*+•]|\d+[.)])\s`)
	// literalStart matches the text before a part of a path, a flag, a header's name or an assignment.
	literalStart = regexp.MustCompile(`(\S[-=]|(^|\s)--?|(^|\s)/\S*|[$@#])$`)
)

func isCode(line string) bool {
	return (line[0] == '\t' || line[0] == ' ') && !listItem.MatchString(line)
}

// jsonName returns what to put in place of a candidate, or "".
func jsonName(before, text, after string, scopes []names) string {
	goName := strings.Trim(text, "[*]")
	if text[0] == '[' {
		// Otherwise it is an index, or a Markdown link.
		last, _ := utf8.DecodeLastRuneInString(before)
		if unicode.In(last, unicode.Lu, unicode.Ll, unicode.Nd) || last == ']' || strings.HasPrefix(after, "(") || strings.HasPrefix(after, "[") {
			return ""
		}
	} else if len(naming.Words(goName)) < 2 { // It reads as a word.
		return ""
	}
	for _, scope := range scopes {
		if name, known := scope[goName]; known {
			if literalStart.MatchString(before) {
				return ""
			}
			return name
		}
	}
	return ""
}
