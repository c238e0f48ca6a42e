package codec

import (
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/format"
	"github.com/toolgen/toolgen/internal/rt/pattern"
	"github.com/toolgen/toolgen/internal/rt/suggest"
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
		return "one of " + suggest.List(s.Enum, quoted)
	}
	rest := s.Length.describe("character", "characters")
	if s.Pattern != "" {
		rest += " that matches " + s.Pattern
	}
	f, enforced := format.Lookup(s.Format)
	switch {
	case !enforced:
		return "a string" + rest
	case rest != "": // What a format expects ends with an example.
		return f.Expect + "," + rest
	}
	return f.Expect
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
