package directive

import (
	"go/ast"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/naming"
)

var listMarker = regexp.MustCompile(`^([-*+•]|\d{1,3}[.)])\s`)

// Prose returns a comment without its directives. Wrapped lines are joined;
// paragraphs, lists and indented blocks are kept.
func Prose(group *ast.CommentGroup) string {
	var (
		out        strings.Builder
		last       string // the line before, or "" after a blank one
		inList     bool
		inBlock    bool
		listIndent int
	)
	for _, line := range commentLines(group) {
		text := strings.TrimSpace(line)
		if text == "" {
			last = ""
			continue
		}
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		isItem, afterBlock := listMarker.MatchString(text) && !(inBlock && indent > 0), inBlock
		if isItem && !inList {
			listIndent = indent
		}
		inList = isItem || inList && (indent > 0 || last != "" && listIndent == 0)
		inBlock = !inList && indent > 0 && (last == "" || inBlock || line[0] == '\t')
		switch {
		case out.Len() == 0:
		case last == "":
			out.WriteString("\n\n")
		case isItem || inBlock || afterBlock || !inList && listIndent > 0:
			out.WriteString("\n")
		default:
			out.WriteString(joiner(last, text))
		}
		switch {
		case isItem:
			out.WriteString(strings.Repeat(" ", max(0, indent-listIndent)) + text)
		case inBlock:
			out.WriteString(line)
		default:
			out.WriteString(text)
		}
		if last = text; !inList {
			listIndent = 0
		}
	}
	return strings.TrimSpace(out.String())
}

// commentLines returns the lines of a comment, less other tools' directives and the indentation of a /* block */.
func commentLines(group *ast.CommentGroup) (lines []string) {
	if group == nil {
		return nil
	}
	for _, comment := range group.List {
		if body, isBlock := strings.CutPrefix(comment.Text, "/*"); isBlock {
			for line := range strings.Lines(strings.TrimSuffix(body, "*/")) {
				lines = append(lines, strings.TrimSpace(line))
			}
			continue
		}
		_, isDirective := ast.ParseDirective(0, comment.Text)
		first, _, _ := strings.Cut(comment.Text, " ")
		if !isDirective && first != "//nolint" && first != "//export" && first != "//line" && !strings.HasPrefix(comment.Text, "// nolint:") {
			lines = append(lines, strings.TrimRight(strings.TrimPrefix(comment.Text[len("//"):], " "), " \t"))
		}
	}
	return lines
}

// joiner is a space, except inside a script that is written without spaces.
func joiner(before, after string) string {
	unspaced := func(c rune) bool {
		return unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana) ||
			c >= '\u3000' && c <= '\u303f' || c >= '\uff01' && c <= '\uff60' || c == 'ー'
	}
	end, _ := utf8.DecodeLastRuneInString(before)
	start, _ := utf8.DecodeRuneInString(after)
	if unspaced(end) && unspaced(start) {
		return ""
	}
	return " "
}

// Rename puts the wire name in place of a leading Go name. A name of one word stays, since it reads as a word.
func Rename(prose, goName, wireName string) string {
	rest, leads := strings.CutPrefix(prose, goName)
	next, _ := utf8.DecodeRuneInString(rest)
	continues := next == '_' || unicode.IsDigit(next) || unicode.IsUpper(next) || unicode.IsLower(next)
	if !leads || continues || len(naming.Words(goName)) < 2 {
		return prose
	}
	return wireName + rest
}

// Description returns what the description directives say, and whether there are any.
func (s Set) Description() (string, bool) {
	var lines []string
	for _, d := range s.Only("description") {
		lines = append(lines, d.Text())
	}
	return strings.TrimSpace(strings.Join(lines, "\n")), lines != nil
}
