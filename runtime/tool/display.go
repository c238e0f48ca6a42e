package tool

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// Display returns the tool's name and arguments as one line for a person to approve:
//
//	send_refund {"cents":250,"method":"card"}
//
// Bound values follow the arguments, after the word "for". Nothing is left out but secrets, for which it has
// digests, as [Invocation.JSON] does. A character that cannot be seen, or that could move or hide others,
// is written as a JSON escape such as \u202e. It is plain text: escape it for HTML or Markdown.
func (p Pending) Display() string {
	arguments := p.Arguments
	if p.Version == 1 { // It kept the model's own escapes.
		options := wire.Options{MaxDepth: deepest, Rewrite: wire.Canonical}
		if report := codec.Decode(arguments, options, func(r *codec.Reader) { r.Skip(codec.TypeObject) }); report.JSON != "" {
			arguments = report.JSON
		}
	}
	if p.Version > plainVersion || p.Secrets != "" {
		secrets, ok := parseSecrets(p.Secrets, len(arguments))
		if !ok || !p.intact() { // Where its secrets are is not known, and Resume denies it.
			return display(p.Tool, "(the arguments are not shown, because this approval was changed)", "")
		}
		arguments = withDigests(arguments, secrets)
	}
	return display(p.Tool, arguments, p.Bound)
}

// Display returns what [Pending.Display] would, for an [Approver] that asks a person.
// If the arguments were not found valid, it is only the name.
func (i *Invocation) Display() string {
	if !i.hasArguments() {
		return display(i.Name, "", "")
	}
	return display(i.Name, i.state.shownArguments(), i.Bound())
}

func display(name, arguments, bound string) string {
	line := name
	if arguments != "" {
		line += " " + arguments
	}
	if bound != "" {
		line += " for " + bound
	}
	return escapeInvisible(line)
}

// visibleLines escapes text as display does, but for its newlines.
func visibleLines(text string) string {
	return strings.Join(lists.Map(strings.Split(text, "\n"), escapeInvisible), "\n")
}

func escapeInvisible(text string) string {
	const hex = "0123456789abcdef"
	var b strings.Builder
	for _, c := range text {
		if visible(c) {
			b.WriteRune(c)
			continue
		}
		var units [2]uint16
		for _, unit := range utf16.AppendRune(units[:0], c) {
			b.Write([]byte{'\\', 'u', hex[unit>>12], hex[unit>>8&15], hex[unit>>4&15], hex[unit&15]})
		}
	}
	return b.String()
}

// visible is false for control, format, private and unassigned characters, for every
// separator but the space, and for what is drawn as nothing or stands for something else.
func visible(c rune) bool {
	const brailleBlank, objectReplacement, nullNotehead = 0x2800, 0xfffc, 0x1d159
	switch {
	case c < utf8.RuneSelf:
		return unicode.IsPrint(c)
	case c == brailleBlank, c == objectReplacement, c == nullNotehead, c == utf8.RuneError:
		return false
	}
	return unicode.IsPrint(c) && !unicode.In(c, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}
