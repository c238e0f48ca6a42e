// Package markdown writes a reference of tools in which the users' text stays text.
package markdown

import (
	"regexp"
	"strings"
	"unicode"
)

// blockStart matches what would make a line a rule or a heading's underline.
var blockStart = regexp.MustCompile(`^[-=][-= ]*$`)

// Text escapes prose. Its paragraphs, line breaks and lists are kept.
func Text(prose string) string {
	lines := strings.Split(prose, "\n")
	for i, line := range lines {
		line = escape(strings.TrimSpace(line))
		if blockStart.MatchString(line) {
			line = `\` + line
		}
		if line != "" && i+1 < len(lines) && strings.TrimSpace(lines[i+1]) != "" {
			line += "  "
		}
		lines[i] = line
	}
	return strings.Join(lines, "\n")
}

// Cell escapes prose for a table.
func Cell(prose string) string { return strings.ReplaceAll(escape(prose), "\n", "<br>") }

func escape(text string) string {
	var b strings.Builder
	runes := []rune(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, c := range runes {
		if strings.ContainsRune("\\`*[]<>|#&~$", c) || c == '_' && (!inWord(i-1) || !inWord(i+1)) {
			b.WriteByte('\\')
		}
		if c != '\n' && unicode.IsControl(c) {
			c = ' '
		}
		b.WriteRune(c)
	}
	return b.String()
}

// Code writes one line of text as code, fit for a table.
func Code(text string) string {
	ticks := "`"
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + strings.NewReplacer("|", `\|`, "\n", " ").Replace(text) + ticks
}
