package codec

import (
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/format"
	"github.com/toolgen/toolgen/internal/rt/pattern"
	"github.com/toolgen/toolgen/internal/wire"
)

// StringRules constrain a string. A nil *StringRules admits any.
type StringRules struct {
	Enum    []string
	Length  Range // in characters
	Pattern string
	Format  string

	// EnumFrom names the source of an enum whose values depend on the caller.
	EnumFrom string
	// OrZero admits "" too.
	OrZero bool

	matcher atomic.Pointer[pattern.Matcher] // compiled at first use
	index   atomic.Pointer[enumIndex]
}

func (s *StringRules) admits(value string) bool {
	if s.OrZero && value == "" {
		return true
	}
	if s.Enum != nil && !s.lists(value) {
		return false
	}
	if !s.Length.surelyHolds(len(value)) && !s.fitsLength(value) {
		return false
	}
	if s.Pattern != "" && !s.compiled().Match(value) {
		return false
	}
	return s.Format == "" || s.hasFormat(value)
}

func (s *StringRules) lists(value string) bool {
	if len(s.Enum) >= longEnum {
		_, listed := s.enumIndex().exact[value]
		return listed
	}
	return slices.Contains(s.Enum, value)
}

func (s *StringRules) hasFormat(value string) bool {
	f, enforced := format.Lookup(s.Format)
	return !enforced || f.Valid(value)
}

func (s *StringRules) fitsLength(value string) bool {
	return s.Length.surelyHolds(len(value)) || s.Length.holds(utf8.RuneCountInString(value))
}

func (s *StringRules) compiled() (m *pattern.Matcher) {
	if m = s.matcher.Load(); m == nil {
		m = s.compile()
	}
	return m
}

func (s *StringRules) compile() *pattern.Matcher {
	m, err := pattern.Compile(s.Pattern)
	if err != nil {
		panic(err) // The generator has compiled this pattern.
	}
	s.matcher.Store(m)
	return m
}

func (s *StringRules) describe() string {
	if s == nil {
		return "a string"
	}
	if s.Enum != nil && len(s.Enum) == 0 {
		return "one of the allowed values, of which there are none now"
	}
	if s.Enum != nil {
		return "one of " + list(s.Enum, quoted)
	}
	what := "a string"
	if f, enforced := format.Lookup(s.Format); enforced {
		what = f.Expect
	}
	what += s.Length.describe("character", "characters")
	if s.Pattern != "" {
		what += " that matches " + s.Pattern
	}
	return what
}

// mend returns the one admitted string that value is another spelling of.
func (s *StringRules) mend(value string) (string, bool) {
	const dateBytes = len("2006-01-02")
	if i := s.respelt(value); i >= 0 {
		return s.Enum[i], s.admits(s.Enum[i])
	}
	if s.Format == "date-time" && len(value) > dateBytes && value[dateBytes] == ' ' {
		value = value[:dateBytes] + "T" + value[dateBytes+1:]
		return value, s.admits(value)
	}
	return "", false
}

// String reads a string into *v.
func String[T ~string](r *Reader, v *T, rules *StringRules) { *v = T(r.String(rules)) }

// String reads a string. After a problem it returns "".
func (r *Reader) String(rules *StringRules) string {
	if !r.at('"') {
		return r.otherString(rules)
	}
	data, start := r.data, r.pos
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
	if uint(end) < uint(len(data)) && data[end] == '"' && !r.large {
		value, r.pos = data[start+1:end], end+1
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

// notString notes that the value just read, from start, is no string.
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
	got := r.excerpt(start)
	if !rules.fitsLength(value) {
		got = counted(utf8.RuneCountInString(value), "character", "characters") + ": " + got
	}
	r.problem("expected " + rules.describe() + ", got " + got + rules.hint(value))
	return ""
}

// hint names the mistake in a refused value, where the expectation alone would not.
func (s *StringRules) hint(value string) string {
	if minutes := len(value) - len("00"); s.Format == "date-time" && minutes > 0 &&
		(s.admits(value[:minutes]+":"+value[minutes:]) || s.admits(value+":00")) {
		return "; write the offset as +HH:MM"
	}
	return didYouMean(value, s.Enum)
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
