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
	if r.large {
		return strings.Clone(s)
	}
	return s
}

// scanString reads the string at pos, as a slice of the input if it has no escapes, and else into scratch.
func (r *Reader) scanString() (plain string, unescaped []byte) {
	return r.finishString(skipUnescaped(r.data, r.pos+1))
}

// finishString is scanString, given what skipUnescaped found.
func (r *Reader) finishString(i int, seen uint64) (plain string, unescaped []byte) {
	data, start := r.data, r.pos+1
	if i >= len(data) || data[i] != '"' {
		return "", r.unescape(start, i, seen)
	}
	r.pos = i + 1
	if seen&highBits != 0 && !r.validUTF8(data[start:i]) {
		return "", nil
	}
	return data[start:i], nil
}

// skipUnescaped returns where the first quote, backslash or control character from i is,
// and at least the bytes on the way, all ORed together.
func skipUnescaped(data string, i int) (end int, seen uint64) {
	rest := data[i:]
	for len(rest) > wordBytes {
		w := loadWord(rest)
		seen |= w
		if marks := specials(w); marks != 0 {
			return len(data) - len(rest) + firstMarked(marks), seen
		}
		rest = rest[wordBytes:]
	}
	if len(data) >= wordBytes {
		// The input's last word, shifted so that rest comes first. The zeros that fill it are control characters.
		w := loadWord(data[len(data)-wordBytes:]) >> (8 * uint(wordBytes-len(rest)))
		return len(data) - len(rest) + firstMarked(specials(w)), seen | w
	}
	for i = 0; i < len(rest) && !isSpecial(rest[i]); i++ {
		seen |= uint64(rest[i])
	}
	return len(data) - len(rest) + i, seen
}

func (r *Reader) validUTF8(s string) bool {
	if !utf8.ValidString(s) {
		r.halt("a string is not valid UTF-8")
	}
	return !r.broken
}

var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape finishes a string whose bytes from start to i are plain. It returns nil after a fault.
func (r *Reader) unescape(start, i int, seen uint64) []byte {
	data := r.data
	if need := len(data) - start + wordBytes; len(r.scratch) < need {
		r.growScratch(need, start, i)
	}
	out := r.scratch
	n := copy(out, data[start:i])
	mended := false
	for {
		i, n, seen = copyUnescaped(data, out, i, n, seen)
		if i >= len(data) {
			r.halt(cutOff)
			return nil
		}
		switch c := data[i]; {
		case c == '"':
			r.pos = i + 1
			if seen&highBits != 0 && !r.validUTF8(data[start:i]) {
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
			continue
		case c < ' ':
			if !r.options.Repair || !isSpace(c) {
				r.halt("a string holds the raw control character " + quote(data[i:i+1]) + "; escape it")
				return nil
			}
			mended = true
		}
		seen |= uint64(data[i])
		out[n] = data[i]
		i++
		n++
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
			need = i - start + 2*wordBytes
			break
		}
	}
	if need > len(r.scratch) {
		r.scratch = make([]byte, max(need, min(2*len(r.scratch), most)))
	}
}

// copyUnescaped is the hot loop of unescape: it copies plain words and short escapes, and stops at anything else.
func copyUnescaped(data string, out []byte, i, n int, seen uint64) (int, int, uint64) {
	const stride = 2 * wordBytes
	for i+stride < len(data) {
		from, to := data[i:i+stride], out[n:n+stride]
		low, high := loadWord(from), loadWord(from[wordBytes:])
		storeWord(to, low)
		storeWord(to[wordBytes:], high)
		seen |= low | high
		lowMarks, highMarks := specials(low), specials(high)
		if lowMarks|highMarks == 0 {
			i += stride
			n += stride
			continue
		}
		// With no mark, firstMarked gives a whole word, and only then does the second word count.
		plain := firstMarked(lowMarks)
		plain += firstMarked(highMarks) & -(plain / wordBytes)
		i += plain
		n += plain
		c := shortEscapes[data[i+1]]
		if data[i] != '\\' || c == 0 {
			break
		}
		// Escapes come in runs, as with a line's end and the next line's tabs.
		for {
			out[n] = c
			i += 2
			n++
			if i+1 >= len(data) || data[i] != '\\' {
				break
			}
			if c = shortEscapes[data[i+1]]; c == 0 {
				break
			}
		}
	}
	return i, n, seen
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
	r.halt("a string holds " + s[:unicodeEscapeBytes] + ", which is half a surrogate pair")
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
		r.halt(cutOff)
	} else {
		r.halt("a string holds the invalid escape " + wire.Excerpt(s, unicodeEscapeBytes) + `; write a backslash as \\`)
	}
	return 0
}
