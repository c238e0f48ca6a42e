package fit

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/pattern"
	"github.com/toolgen/toolgen/internal/wire"
)

// textRules say which prefixes of a string are valid. Lengths are in bytes.
type textRules struct {
	shortest int // of a prefix that is known to be valid
	base64   bool
	patterns []*pattern.Matcher
}

// textRules returns the rules for s, or nil if it must stay whole.
func (r *reader) textRules(s string, rules rules) *textRules {
	t, whole := &textRules{}, rules.whole
	for _, schema := range rules.schemas {
		format, encoding, media := schema.GetText("format"), schema.GetText("contentEncoding"), schema.GetText("contentMediaType")
		// A part of a date, a URL or an image is a wrong value even where it is a valid one.
		whole = whole || format != "" && format != "byte" || encoding != "" && encoding != "base64" ||
			media != "" && !strings.HasPrefix(media, "text/")
		t.base64 = t.base64 || format == "byte" || encoding == "base64"
		if source := schema.Get("pattern"); source != nil {
			matcher := r.compile(source.Text)
			whole, t.patterns = whole || matcher == nil, append(t.patterns, matcher)
		}
	}
	if whole || t.base64 && strings.ContainsAny(s, "\r\n") {
		return nil
	}
	for range rules.least("minLength", utf8.RuneCountInString(s)) {
		_, size := utf8.DecodeRuneInString(s[t.shortest:])
		t.shortest += size
	}
	for tries, least := 0, t.shortest; t.shortest < len(s); tries++ {
		if prefix := wire.Cut(s, t.shortest); len(prefix) >= least && t.allows(prefix) {
			t.shortest = len(prefix)
			return t
		}
		t.shortest += stride(tries, t.shortest)
	}
	return nil
}

// stride returns how far away the next length to try is: next door at first,
// and then in proportion, so that all the tries together take linear time.
func stride(tries, length int) int {
	const neighbors = 8
	if tries < neighbors {
		return 1
	}
	return length/4 + 1
}

func (t *textRules) allows(prefix string) bool {
	for _, matcher := range t.patterns {
		if !matcher.Match(prefix) {
			return false
		}
	}
	return !t.base64 || len(prefix)%4 == 0
}

// cutMark ends a string that was cut, since a model may copy the string and overlook the notice.
// A cut saves more characters than this has, so it cannot break a maxLength.
const cutMark = "…[cut]"

// marked returns a valid prefix with the mark, if that is valid too.
func (t *textRules) marked(prefix string) string {
	if t.base64 || !t.allows(prefix+cutMark) {
		return prefix
	}
	return prefix + cutMark
}

// longest returns the length of a valid prefix of s that takes at most budget bytes as JSON. The shortest one does.
func (t *textRules) longest(s string, budget int) int {
	length, _ := quotedPrefix(s, budget)
	for tries := 0; length > t.shortest; tries++ {
		if prefix := wire.Cut(s, length); t.allows(prefix) {
			return len(prefix)
		}
		length -= stride(tries, length)
	}
	return t.shortest
}

// quotedPrefix returns how much of s fits in a JSON string of budget bytes, and that string's size.
func quotedPrefix(s string, budget int) (length, size int) {
	size = len(`""`)
	for length < len(s) {
		escape, n := jsontree.Escape(s[length:])
		next := size + max(len(escape), n)
		if next > budget {
			break
		}
		length, size = length+n, next
	}
	return length, size
}

func quotedSize(s string) int {
	_, size := quotedPrefix(s, math.MaxInt)
	return size
}
