package codec

import (
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/format"
	"github.com/toolgen/toolgen/internal/rt/suggest"
	"github.com/toolgen/toolgen/internal/wire"
)

// String reads a string into *v.
func String[T ~string](r *Reader, v *T, rules *StringRules) { *v = T(r.String(rules)) }

// String reads a string. After a problem it returns "".
func (r *Reader) String(rules *StringRules) string {
	if !r.at('"') {
		return r.otherString(rules)
	}
	data, start := r.data, r.pos
	if rules != nil && rules.Enum != nil {
		if s, _ := findSpelling(rules.enumIndex().spellings, data, start); s != nil {
			r.pos += len(s.text)
			r.spend(len(s.value))
			return s.value
		}
	}
	end := start + 1
	for ; ; end += wordBytes { // the start of skipPlain, which is too long to be inlined
		if end < 0 || end > len(data)-wordBytes {
			end = skipPlain(data, end)
			break
		}
		if marks := unusual(wordAt(data, end)); marks != 0 {
			end += firstMarked(marks)
			break
		}
	}
	var value string
	if uint(end) < uint(len(data)) && data[end] == '"' && end-start <= wire.SharedInput {
		value, r.pos = r.keep(data[start+1:end]), end+1
	} else {
		value = r.ownString(end)
	}
	r.spend(len(value))
	if rules == nil {
		return value
	}
	if rules.EnumFrom != "" {
		rules = r.resolve(rules)
	}
	if rules.admits(value) {
		return value
	}
	return r.mendOrRefuse(value, rules, start)
}

// ownString reads the string at pos, for a tool to keep, given where skipPlain stopped.
func (r *Reader) ownString(i int) string {
	start := r.pos
	value := r.own(r.finishString(i))
	if len(value) > wire.SharedInput {
		r.poll() // A pattern may take long over it.
		if long := r.options.Long; long != nil {
			*long = append(*long, wire.LongString{Quoted: r.data[start:r.pos], Value: value})
		}
	}
	return value
}

// otherString is String where pos is not at a quote.
func (r *Reader) otherString(rules *StringRules) string {
	c := r.peek()
	start := r.pos
	if c == '"' {
		return r.String(rules)
	}
	if rules != nil {
		rules = r.resolve(rules)
	}
	if !r.options.Repair || !startsNumber(c) {
		r.skip(lax)
		r.notString(rules, start)
		return ""
	}
	value := r.scanNumber().text
	if strings.ContainsAny(value, ".eE") {
		r.notString(rules, start)
		return ""
	}
	r.readAsString(start, value)
	value = r.keep(value)
	if r.spend(len(value)); rules == nil || rules.admits(value) {
		return value
	}
	return r.mendOrRefuse(value, rules, start)
}

// notString notes that the value just read, from start, is not a string.
func (r *Reader) notString(rules *StringRules, start int) {
	if r.muted() {
		r.problem("")
	} else {
		r.expected(rules.describe(), start)
	}
}

func (r *Reader) mendOrRefuse(value string, rules *StringRules, start int) string {
	if r.options.Repair {
		if mended, ok := rules.mend(value); ok {
			r.readAsString(start, mended)
			return mended
		}
	}
	if r.muted() {
		r.problem("")
		return ""
	}
	if r.options.HasSecrets { // The length of a secret, and what it is near to, say something of it too.
		r.expected(rules.describe(), start)
		return ""
	}
	got := r.excerpt(start)
	if !rules.fitsLength(value) {
		got = counted(utf8.RuneCountInString(value), "character", "characters") + ": " + got
	}
	r.problem("expected " + rules.describe() + ", got " + got + rules.hint(value))
	return ""
}

// hint names the mistake in a refused value, where the expectation alone would not.
func (s *StringRules) hint(value string) string {
	if hint := format.Hint(s.Format, value); hint != "" {
		return "; " + hint
	}
	return suggest.DidYouMean(value, s.Enum, quoted)
}

// Bool reads a boolean into *v.
func Bool[T ~bool](r *Reader, v *T) { *v = T(r.boolean()) }

func (r *Reader) boolean() (value bool) {
	switch r.peek() {
	case 't':
		r.literal("true")
		return true
	case 'f':
		r.literal("false")
		return false
	}
	if !r.unquote(TypeBoolean, func() { value = r.boolean() }) {
		r.mismatch("true or false")
	}
	return value
}
