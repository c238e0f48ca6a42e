package codec

import (
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
)

// These mistakes have no one reading, so they stay errors. Their symptoms lie elsewhere than their causes.

const whiteSpace = " \t\r\n"

// unescapedQuote halts, and reports true, if what stands at pos looks like
// the rest of the string whose closing quote is the last thing in before.
func (r *Reader) unescapedQuote(before string) bool {
	rest, ended := r.data[r.pos:], strings.TrimRight(before, whiteSpace)
	if r.broken || !strings.HasSuffix(ended, `"`) || !continuesString(rest, len(ended) == r.pos) {
		return false
	}
	first := len(r.notes)
	r.halt("a string ends early at " + r.sent(wire.Excerpt(r.data[len(ended)-1:], excerptBytes/2)) +
		`, because a quote inside it is not escaped; write each such quote as \"`)
	ended, _ = cutLastString(ended)
	if ended, isMember := strings.CutSuffix(strings.TrimRight(ended, whiteSpace), ":"); isMember {
		_, key := cutLastString(strings.TrimRight(ended, whiteSpace))
		r.underSent(first, key)
	}
	return true
}

// continuesString tells the rest of a string from a missing comma, a wrong bracket, a comment and a key without double quotes.
func continuesString(rest string, adjacent bool) bool {
	if !strings.Contains(rest, `"`) {
		return false
	}
	switch rest[0] {
	case '"':
		_, after, _ := strings.Cut(rest[1:], `"`)
		return adjacent && !strings.HasPrefix(strings.TrimLeft(after, whiteSpace), ":")
	case '}', ']':
		return false
	case '{', '[', '#', '/', '\'', ',':
		return adjacent
	}
	word := strings.IndexAny(rest, `:"`+whiteSpace)
	return adjacent || rest[word] != ':'
}

// cutLastString splits text that ends with a string into what comes before that, and its content as written.
func cutLastString(text string) (before, content string) {
	end := len(text) - 1
	for start := end; ; {
		if start = strings.LastIndexByte(text[:max(start, 0)], '"'); start < 0 {
			return "", ""
		}
		if !isEscaped(text, start) {
			return text[:start], text[start+1 : end]
		}
	}
}

// isEscaped reports whether an odd number of backslashes comes before text[i].
func isEscaped(text string, i int) bool { return (i-len(strings.TrimRight(text[:i], `\`)))%2 == 1 }

// missing notes that the object just read, from start, lacks a required property.
func (r *Reader) missing(name string, start int) {
	message := wire.MissingProperty
	if !r.muted() && !r.broken {
		end := r.pos
		r.pos = start
		r.lookAhead(func(key string) bool {
			value := r.checkpoint()
			swallowed := r.peek() == '"' && holdsMarkup(r.text(), key, name)
			if swallowed {
				message += ": its markup is inside the string of " + r.sent(quoted(key)) + "; end that string before the tag, and send " +
					quoted(name) + " as a property of its own"
			}
			r.rewind(value)
			return !swallowed
		})
		r.pos = end
	}
	r.problem(message)
}

// holdsMarkup reports whether the value of the property holder has a tag that opens the
// property name, as models write calls before their servers turn them into JSON.
func holdsMarkup(value, holder, name string) bool {
	has := func(parts ...string) bool { return strings.Contains(value, strings.Join(parts, "")) }
	if !has("<") {
		return false
	}
	// A bare <title> or name="title" is as likely to be HTML, unless the holder's own tag is closed too.
	return has(`parameter name="`, name, `"`) || has("parameter name='", name, "'") || has("parameter=", name, ">") ||
		has("<arg_key>", name, "<") ||
		(has("</", holder, ">") || has("</parameter>")) && (has("<", name, ">") || has(`name="`, name, `"`))
}
