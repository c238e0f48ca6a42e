package codec

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/toolgen/toolgen/internal/wire"
)

// text reads the string at pos. The result may share the input's memory.
func (r *Reader) text() string {
	plain, unescaped := r.scanString()
	if unescaped != nil {
		return r.take(unescaped)
	}
	return plain
}

// take returns the start of scratch as a string. A buffer that is too large to keep is given away, and not copied.
func (r *Reader) take(unescaped []byte) string {
	if len(unescaped) > pooledBytes && 2*len(unescaped) > len(r.scratch) {
		r.scratch = nil
		return unsafe.String(&unescaped[0], len(unescaped))
	}
	return string(unescaped)
}

// own turns what scanString returned into a string for a tool to keep.
func (r *Reader) own(plain string, unescaped []byte) string {
	if unescaped != nil {
		return r.take(unescaped)
	}
	return r.keep(plain)
}

func (r *Reader) keep(s string) string {
	if r.copies {
		return r.kept.cloneString(s)
	}
	return s
}

// scanString reads the string at pos, as a slice of the input if it has no escapes, and else into scratch.
func (r *Reader) scanString() (plain string, unescaped []byte) {
	return r.finishString(skipPlain(r.data, r.pos+1))
}

// finishString is scanString, given where skipPlain stopped.
func (r *Reader) finishString(i int) (plain string, unescaped []byte) {
	data, start, valid := r.data, r.pos+1, true
	if i < len(data) && data[i] >= utf8.RuneSelf {
		i, valid = skipText(data, i)
	}
	if i >= len(data) || data[i] != '"' {
		return "", r.unescape(start, i, valid)
	}
	if r.pos = i + 1; !valid {
		r.halt(notUTF8)
		return "", nil
	}
	return data[start:i], nil
}

const notUTF8 = "a string is not valid UTF-8"

// skipPlain returns where the first quote, backslash, control character or byte past ASCII from i is.
func skipPlain(data string, i int) int {
	last := len(data) - wordBytes
	for ; i >= 0 && i <= last; i += wordBytes {
		if marks := unusual(wordAt(data, i)); marks != 0 {
			return i + firstMarked(marks)
		}
	}
	if last >= 0 {
		// The input's last word, shifted so that i comes first. The zeros that fill it are control characters.
		return i + firstMarked(unusual(loadWord(data[last:])>>(8*uint(i-last))))
	}
	for i < len(data) && data[i] < utf8.RuneSelf && !isSpecial(data[i]) {
		i++
	}
	return i
}

// skipText returns where the first quote, backslash or control character from start is,
// and whether the text before it is UTF-8.
func skipText(data string, start int) (end int, valid bool) {
	for end = start; end+wordBytes <= len(data); end += wordBytes {
		if marks := specials(wordAt(data, end)); marks != 0 {
			end += firstMarked(marks)
			break
		}
	}
	for end < len(data) && !isSpecial(data[end]) {
		end++
	}
	return end, utf8.ValidString(data[start:end])
}

var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape finishes a string that has no escape from start to i, where valid says if that part
// is UTF-8. It returns nil after a fault.
func (r *Reader) unescape(start, i int, valid bool) []byte {
	data := r.data
	if need := len(data) - start + wordBytes; len(r.scratch) < need {
		r.growScratch(need, start, i)
	}
	out := r.scratch
	n := copy(out, data[start:i])
	mended := false
	for {
		i, n = copyASCII(data, out, i, n)
		if i >= len(data) {
			r.cutOff()
			return nil
		}
		switch c := data[i]; {
		case c == '"':
			if r.pos = i + 1; !valid {
				r.halt(notUTF8)
				return nil
			}
			if mended {
				r.repaired(func() string { return "escaped a raw newline or tab in a string" })
				r.edit(r.pos, r.pos, "")
			}
			return out[:n]
		case c == '\\':
			char, size := r.escape(data[i:])
			if r.broken {
				return nil
			}
			n += utf8.EncodeRune(out[n:], char)
			i += size
		case c < ' ':
			if !r.options.Repair || !isSpace(c) {
				r.halt("a string holds the raw control character " + r.sent(quote(data[i:i+1])) + "; escape it")
				return nil
			}
			out[n], mended = c, true
			i++
			n++
		default:
			end, isUTF8 := skipText(data, i)
			n += copy(out[n:], data[i:end])
			i, valid = end, valid && isUTF8
		}
	}
}

// growScratch makes room for the string at start, which is plain up to i. The rest of the
// input, most, is the quick bound; for a long input it pays to find the string's end.
func (r *Reader) growScratch(most, start, i int) {
	need := most
	for most > pooledBytes {
		next := strings.IndexByte(r.data[i:], '"')
		if next < 0 {
			break
		}
		if i += next + 1; !isEscaped(r.data, i-1) {
			need = i - start + spanBytes
			break
		}
	}
	if need > len(r.scratch) {
		r.scratch = make([]byte, max(need, min(2*len(r.scratch), most)))
	}
}

// copyASCII looks for an escape in four words at a time. A span has room for a run of escapes after those.
const (
	strideBytes = 4 * wordBytes
	spanBytes   = strideBytes + 2*wordBytes
)

// copyASCII is the hot loop of unescape: it copies plain ASCII and short escapes from data[i:] to out[n:].
// It stops at anything else, or near the end of data, and returns how far it got in each.
func copyASCII(data string, out []byte, i, n int) (int, int) {
	for i >= 0 && i <= len(data)-spanBytes {
		from, to := data[i:i+spanBytes], out[n:n+spanBytes:n+spanBytes]
		var plain int
		if marks := unusual(storeWord(to, loadWord(from))); marks != 0 {
			plain = firstMarked(marks)
		} else if marks := unusual(storeWord(to[8:], loadWord(from[8:]))); marks != 0 {
			plain = 8 + firstMarked(marks)
		} else if marks := unusual(storeWord(to[16:], loadWord(from[16:]))); marks != 0 {
			plain = 16 + firstMarked(marks)
		} else if marks := unusual(storeWord(to[24:], loadWord(from[24:]))); marks != 0 {
			plain = 24 + firstMarked(marks)
		} else {
			i, n = i+strideBytes, n+strideBytes
			continue
		}
		// Escapes come in runs, as with a line's end and the next line's tabs.
		read, written := uint(plain), uint(plain)
		for ; read < spanBytes-1 && from[read] == '\\'; read, written = read+2, written+1 {
			c := shortEscapes[from[read+1]]
			if c == 0 {
				break
			}
			to[written] = c
		}
		if i, n = i+int(read), n+int(written); read == written {
			break
		}
	}
	return i, n
}

const unicodeEscapeBytes = len(`\u0000`)

// escape reads the escape that s starts with.
func (r *Reader) escape(s string) (char rune, size int) {
	if len(s) > 1 && shortEscapes[s[1]] != 0 {
		return rune(shortEscapes[s[1]]), 2
	}
	char = r.unicodeEscape(s)
	if !utf16.IsSurrogate(char) {
		return char, unicodeEscapeBytes
	}
	if rest := s[unicodeEscapeBytes:]; strings.HasPrefix(rest, `\u`) || rest == "" || rest == `\` {
		if char = utf16.DecodeRune(char, r.unicodeEscape(rest)); char != utf8.RuneError {
			return char, 2 * unicodeEscapeBytes
		}
	}
	r.halt("a string holds " + r.sent(s[:unicodeEscapeBytes]) + ", which is half a surrogate pair")
	return 0, 0
}

func (r *Reader) unicodeEscape(s string) rune {
	isUnicode := strings.HasPrefix(s, `\u`)
	if isUnicode && len(s) >= unicodeEscapeBytes {
		if code, err := strconv.ParseUint(s[2:unicodeEscapeBytes], 16, 16); err == nil {
			return rune(code)
		}
	}
	if len(s) < 2 || isUnicode && len(s) < unicodeEscapeBytes && !strings.Contains(s, `"`) {
		r.cutOff()
	} else {
		r.halt("a string holds the invalid escape " + r.sent(wire.Excerpt(s, unicodeEscapeBytes)) + `; write a backslash as \\`)
	}
	return 0
}
