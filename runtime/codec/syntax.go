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
	cutOff        = "the JSON is cut off before its end; send the whole call again, shorter if need be"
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

func (r *Reader) atEnd() bool {
	r.peek()
	return r.pos == len(r.data)
}

// unexpected halts at what stands in place of want, naming the usual slips.
func (r *Reader) unexpected(want string) {
	rest := r.data[r.pos:]
	at := " at " + wire.Excerpt(rest, excerptBytes/2)
	switch {
	case strings.Trim(rest, " \t\r\n") == "":
		r.halt(cutOff)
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
		r.halt("the arguments hold a NUL byte or are UTF-16; send UTF-8 text")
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
		r.halt(cutOff)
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
	r.halt("the JSON nests deeper than the limit of " + strconv.Itoa(r.options.MaxDepth) + " levels")
}

// more moves to a container's next member, or leaves the container and reports false.
func (r *Reader) more(closer byte) bool {
	switch r.peek() {
	case ',':
		r.pos++
		if r.peek() != closer {
			return true
		}
		r.trailingComma()
	case closer:
		r.pos++
	default:
		r.unexpected(`"," or "` + string(rune(closer)) + `"`)
	}
	r.depth--
	return false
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
		r.unexpected("a property name in double quotes")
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

// skipMode says what skip does beyond checking the syntax.
type skipMode uint8

const (
	lax    skipMode = iota
	strict          // refuses repeated keys
	ahead           // remembers large containers, so that nested unions scan them once
)

const worthRemembering = 128

// skip moves past one value.
func (r *Reader) skip(mode skipMode) {
	switch c := r.peek(); {
	case c == '"':
		r.scanString()
	case c == '{' || c == '[':
		r.skipContainer(c, mode)
	case c == 't':
		r.literal("true")
	case c == 'f':
		r.literal("false")
	case c == 'n':
		r.literal("null")
	case startsNumber(c):
		r.scanNumber()
	default:
		r.unexpected("a value")
	}
}

func (r *Reader) skipContainer(opener byte, mode skipMode) {
	start := r.pos
	if mode == ahead {
		if end, known := r.ends[start]; known {
			r.pos = end
			return
		}
	}
	if opener == '[' {
		r.items(func(int) { r.skip(mode) })
	} else {
		var seen keySet
		r.members(func(key string) {
			if mode == strict && !seen.add(key) {
				r.problem(repeatedKey)
			}
			r.skip(mode)
		})
	}
	if mode == ahead && !r.broken && r.pos-start >= worthRemembering {
		if r.ends == nil {
			r.ends = map[int]int{}
		}
		r.ends[start] = r.pos
	}
}

// items calls read at each item of the array at pos, and returns how many there were.
func (r *Reader) items(read func(i int)) int {
	n := 0
	for more := r.open(']'); more; more = r.more(']') {
		first := len(r.notes)
		read(n)
		r.underIndex(first, n)
		n++
	}
	return n
}

// members calls read at each value of the object at pos.
func (r *Reader) members(read func(key string)) {
	for more := r.open('}'); more; more = r.more('}') {
		key := r.key()
		first := len(r.notes)
		read(key)
		r.under(first, key)
	}
}

const repeatedKey = "this key is repeated; send it once"

// keySet finds repeated keys, with no allocation for a small object.
type keySet struct {
	few  [8]string
	n    int
	rest map[string]struct{}
}

func (s *keySet) add(key string) bool {
	for _, known := range s.few[:s.n] {
		if known == key {
			return false
		}
	}
	if s.n < len(s.few) {
		s.few[s.n] = key
		s.n++
		return true
	}
	if s.rest == nil {
		s.rest = map[string]struct{}{}
	}
	before := len(s.rest)
	s.rest[key] = struct{}{}
	return len(s.rest) > before
}
