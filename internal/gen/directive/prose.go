package directive

import (
	"go/ast"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

var (
	listMarker     = regexp.MustCompile(`^([-*+•]|\d{1,3}[.)])\s`)
	trailingNolint = regexp.MustCompile(` // ?nolint(:.*)?$`)
)

// lineKind is the part that a line plays in a comment.
type lineKind uint8

const (
	paragraphLine lineKind = iota
	listLine               // an item, or more of one
	codeLine               // indented
	fencedLine             // after an opening ```
	rowLine                // of a table, or a closing ```
)

// prose gathers the text of a comment, a line at a time.
type prose struct {
	out        strings.Builder
	last       string // the line before, or "" after a blank one
	kind       lineKind
	listIndent int
}

// Prose returns a comment without its directives and its lines for other tools. Wrapped
// lines are joined; paragraphs, lists, tables and blocks of code are kept.
func Prose(group *ast.CommentGroup) string {
	var p prose
	for _, line := range forReaders(commentLines(group)) {
		p.add(line)
	}
	return strings.TrimSpace(p.out.String())
}

func (p *prose) add(line string) {
	text := strings.TrimSpace(line)
	if text == "" {
		p.last = ""
		return
	}
	indent, before := indentOf(line), p.kind
	separator := "\n"
	switch {
	case before == fencedLine:
		if isFence(text) {
			p.kind = rowLine
		}
	case isFence(text):
		p.kind = fencedLine
	case line[0] == '\t' && (before != listLine || p.last == ""), indent > 0 && before == codeLine:
		p.kind = codeLine
	case p.startsItem(text, indent):
		if before != listLine {
			p.listIndent = indent
		}
		p.kind, line = listLine, strings.Repeat(" ", max(0, indent-p.listIndent))+text
	case len(text) > 1 && text[0] == '|' && text[len(text)-1] == '|':
		p.kind = rowLine
	case before == listLine && (indent > 0 || p.last != "" && p.listIndent == 0):
		separator, line = joiner(p.last, text), text
	case indent > 0 && p.last == "" && p.out.Len() > 0:
		p.kind = codeLine
	default:
		if p.kind, line = paragraphLine, text; before == paragraphLine {
			separator = joiner(p.last, text)
		}
	}
	if p.last == "" {
		separator = "\n\n"
	}
	if p.out.Len() > 0 {
		p.out.WriteString(separator)
	}
	p.out.WriteString(line)
	p.last = text
}

// startsItem tells a list's item from a wrapped sentence that happens to end "…at most\n100. Then…".
func (p *prose) startsItem(text string, indent int) bool {
	marker := listMarker.FindString(text)
	number := strings.TrimRight(marker, ".) \t")
	isLater := number != "" && unicode.IsDigit(rune(number[0])) && number != "1"
	return marker != "" && (!isLater || indent > 0 || p.last == "" || p.kind == listLine || strings.HasSuffix(p.last, ":"))
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// commentLines returns the lines of a comment, less its markers and all tools' directives.
func commentLines(group *ast.CommentGroup) (lines []string) {
	if group == nil {
		return nil
	}
	for _, comment := range group.List {
		if strings.HasPrefix(comment.Text, "/*") {
			lines = append(lines, blockLines(comment.Text)...)
			continue
		}
		_, isDirective := ast.ParseDirective(0, comment.Text)
		first, _, _ := strings.Cut(comment.Text, " ")
		if !isDirective && first != "//export" && first != "//line" && first != "//nolint" {
			line := trailingNolint.ReplaceAllString(comment.Text[len("//"):], "")
			lines = append(lines, strings.TrimRight(strings.TrimPrefix(line, " "), " \t"))
		}
	}
	return lines
}

// blockLines returns the lines of a /* block */, less their common indentation or their column of stars.
func blockLines(comment string) []string {
	body := strings.TrimSuffix(strings.TrimPrefix(comment, "/*"), "*/")
	lines := strings.Split(strings.TrimRight(body, " \t\n"), "\n")
	lines[0] = strings.TrimSpace(strings.TrimPrefix(lines[0], "*"))
	common, starred := len(body), true
	for _, line := range lines[1:] {
		if text := strings.TrimSpace(line); text != "" {
			common, starred = min(common, indentOf(line)), starred && (text == "*" || strings.HasPrefix(text, "* "))
		}
	}
	for i := 1; i < len(lines); i++ {
		line := strings.TrimRight(lines[i], " \t")
		if starred {
			line = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "*"), " ")
		} else {
			line = line[min(common, len(line)):]
		}
		lines[i] = line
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

// Rename puts the JSON name in place of a leading Go name. A name of one word stays, since it reads as a word.
func Rename(prose, goName, jsonName string) string {
	rest, leads := strings.CutPrefix(prose, goName)
	next, _ := utf8.DecodeRuneInString(rest)
	continues := next == '_' || unicode.IsDigit(next) || unicode.IsUpper(next) || unicode.IsLower(next)
	if !leads || continues || len(naming.Words(goName)) < 2 {
		return prose
	}
	return jsonName + rest
}

// Description returns what the description directives say, and whether there are any.
func (s Set) Description() (string, bool) {
	lines := lists.Map(s.Only(Description), (*Directive).Text)
	return strings.TrimSpace(strings.Join(lines, "\n")), lines != nil
}
