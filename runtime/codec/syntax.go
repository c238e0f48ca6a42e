package codec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
)

const (
	byteOrderMark = "\xef\xbb\xbf"
	fence         = "```"
)

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isDigit(c byte) bool { return c-'0' < 10 }

func startsNumber(c byte) bool { return isDigit(c) || c == '-' }

// peek moves past white space and returns the next byte, or 0 at the end.
func (r *Reader) peek() byte {
	data := r.data
	for i := r.pos; uint(i) < uint(len(data)); i++ {
		if c := data[i]; c > ' ' || !isSpace(c) {
			r.pos = i
			return c
		}
	}
	r.pos = len(data)
	return 0
}

// at reports whether c is at pos. It is quicker than peek, which must follow where there may be white space.
func (r *Reader) at(c byte) bool { return uint(r.pos) < uint(len(r.data)) && r.data[r.pos] == c }

func (r *Reader) atEnd() bool {
	r.peek()
	return r.pos == len(r.data)
}

// phrase picks the words for a call's arguments, or for a model's structured output.
func (r *Reader) phrase(forCall, forOutput string) string {
	if r.options.IsOutput {
		return forOutput
	}
	return forCall
}

func (r *Reader) cutOff() {
	r.halt("the JSON is cut off before its end; send the whole " + r.phrase("call", "answer") + " again, shorter if need be")
}

// unexpected halts at what stands in place of want, naming the usual mistakes.
func (r *Reader) unexpected(want string) {
	rest := r.data[r.pos:]
	at := " at " + r.sent(wire.Excerpt(rest, excerptBytes/2))
	switch {
	case strings.Trim(rest, whiteSpace) == "":
		r.cutOff()
	case rest[0] == '\'':
		r.halt("JSON strings need double quotes, not single quotes," + at)
	case rest[0] == '#' || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
		r.halt("JSON has no comments; remove the comment" + at)
	case strings.HasPrefix(rest, "“") || strings.HasPrefix(rest, "”") || strings.HasPrefix(rest, "‘"):
		r.halt("JSON strings need straight double quotes, not curly quotes," + at)
	case strings.HasPrefix(rest, fence):
		r.halt("send the JSON alone, without a code fence")
	case strings.HasPrefix(rest, byteOrderMark):
		r.halt("send the JSON without a byte-order mark")
	case strings.HasPrefix(rest, "\xff\xfe") || strings.HasPrefix(rest, "\xfe\xff") || rest[0] == 0:
		r.halt("the JSON holds a NUL byte or is UTF-16; send UTF-8 text")
	case strings.HasPrefix(rest, "\u00a0"):
		r.halt("a no-break space is not white space in JSON," + at)
	case isBareWord(rest, "NaN", "Infinity", "-Infinity"):
		r.halt("JSON has no NaN or Infinity; send a finite number" + at)
	case isBareWord(rest, "True", "False", "None", "undefined"):
		r.halt("the only bare words in JSON are true, false and null, in lower case," + at)
	default:
		r.halt("invalid JSON: expected " + want + at)
	}
}

// isBareWord reports whether one of the words stands alone at the start of s.
func isBareWord(s string, words ...string) bool {
	end := strings.IndexAny(wire.Cut(s, excerptBytes), ",]} \t\r\n")
	return end > 0 && slices.Contains(words, s[:end])
}

// literal reads true, false or null.
func (r *Reader) literal(word string) {
	switch rest := r.data[r.pos:]; {
	case strings.HasPrefix(rest, word):
		r.pos += len(word)
	case strings.HasPrefix(word, rest):
		r.cutOff()
	default:
		r.unexpected("a value")
	}
}

// open enters the array or object at pos, and reports whether it holds anything.
func (r *Reader) open(closer byte) bool {
	if r.depth >= r.options.MaxDepth {
		r.tooDeep()
		return false
	}
	r.pos++
	if r.peek() == closer {
		r.pos++
		return false
	}
	r.depth++
	return true
}

func (r *Reader) tooDeep() {
	limit := r.options.MaxDepth
	if r.options.Tool != nil {
		limit -= r.options.Tool.OuterLevels
	}
	r.halt("the JSON nests deeper than the limit of " + strconv.Itoa(limit) + " levels")
}

// more moves to a container's next member, or leaves the container and reports false.
func (r *Reader) more(closer byte) bool {
	switch r.peek() {
	case ',':
		r.step()
		r.pos++
		if r.peek() != closer {
			return true
		}
		r.trailingComma()
	case closer:
		r.pos++
	default:
		if !r.unescapedQuote(r.data[:r.pos]) {
			r.unexpected(`"," or "` + string(rune(closer)) + `"`)
		}
	}
	r.depth--
	return false
}

// closes is the usual way for more to report false, short enough to be inlined.
func (r *Reader) closes(closer byte) bool {
	if !r.at(closer) {
		return false
	}
	r.pos++
	r.depth--
	return true
}

func (r *Reader) trailingComma() {
	if !r.options.Repair {
		r.halt("JSON allows no trailing comma before " + r.data[r.pos:r.pos+1])
		return
	}
	r.repaired(func() string { return "dropped a trailing comma" })
	r.edit(r.pos, r.pos, "")
	r.pos++
}

// key reads a property name and its colon. The result may share the input's memory.
func (r *Reader) key() string {
	if r.peek() != '"' {
		before, afterComma := strings.CutSuffix(strings.TrimRight(r.data[:r.pos], whiteSpace), ",")
		if !afterComma || !r.unescapedQuote(before) {
			r.unexpected("a property name in double quotes")
		}
		return ""
	}
	key := r.text()
	r.colon()
	return key
}

func (r *Reader) colon() {
	if r.peek() != ':' {
		r.unexpected(`":"`)
		return
	}
	r.pos++
}
