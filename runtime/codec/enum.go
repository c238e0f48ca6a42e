package codec

import (
	"sync"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/wire"
)

// longEnum is the length from which an enum is indexed, so that a value costs the same however many there are.
const longEnum = 32

// enumIndex has spellings for a short enum, and the maps for a long one.
type enumIndex struct {
	spellings []spelling // of the values that the other rules admit too
	exact     map[string]struct{}
	folded    func() map[string]int // -1 where two values fold alike; made at the first repair
}

func (s *StringRules) enumIndex() (index *enumIndex) {
	if index = s.index.Load(); index == nil {
		index = s.makeEnumIndex()
	}
	return index
}

func (s *StringRules) makeEnumIndex() *enumIndex {
	values, index := s.Enum, new(enumIndex)
	if len(values) < longEnum {
		for _, value := range values {
			if s.EnumFrom == "" && utf8.ValidString(value) && s.admits(value) {
				index.spellings = append(index.spellings, newSpelling(quote(value), value))
			}
		}
		s.index.Store(index)
		return index
	}
	index.exact = make(map[string]struct{}, len(values))
	for _, value := range values {
		index.exact[value] = struct{}{}
	}
	index.folded = sync.OnceValue(func() map[string]int {
		folded := make(map[string]int, len(values))
		for i, value := range values {
			key := string(wire.AppendFolded(nil, value))
			if earlier, taken := folded[key]; taken && (earlier < 0 || values[earlier] != value) {
				i = -1
			}
			folded[key] = i
		}
		return folded
	})
	s.index.Store(index)
	return index
}

// respelt returns the index of the one value of the enum that differs from value only in letter case and separators, or -1.
func (s *StringRules) respelt(value string) int {
	if len(s.Enum) < longEnum {
		return findName(value, len(s.Enum), func(i int) string { return s.Enum[i] }, true)
	}
	if i, found := s.enumIndex().folded()[string(wire.AppendFolded(make([]byte, 0, 64), value))]; found {
		return i
	}
	return -1
}

// callerEnums holds what one call has learnt of its enumFrom sources.
type callerEnums struct {
	values map[string][]string
	rules  map[*StringRules]*StringRules
}

// resolve returns rules with this caller's values as their enum, if they name a source.
func (r *Reader) resolve(rules *StringRules) *StringRules {
	if rules.EnumFrom == "" || r.options.EnumValues == nil {
		return rules
	}
	if r.enums == nil {
		r.enums = &callerEnums{map[string][]string{}, map[*StringRules]*StringRules{}}
	}
	if known := r.enums.rules[rules]; known != nil {
		return known
	}
	resolved := &StringRules{Enum: []string{}, Length: rules.Length, Pattern: rules.Pattern, Format: rules.Format}
	if rules.Pattern != "" {
		resolved.matcher.Store(rules.compiled())
	}
	// A message must not offer a value twice, or one that the other rules refuse.
	var seen keySet
	for _, value := range r.enumValues(rules.EnumFrom) {
		if rules.admits(value) && seen.add(value) {
			resolved.Enum = append(resolved.Enum, value)
		}
	}
	r.enums.rules[rules] = resolved
	return resolved
}

func (r *Reader) enumValues(source string) []string {
	values, known := r.enums.values[source]
	if !known {
		var err error
		values, err = r.options.EnumValues(source)
		if r.poll(); err != nil {
			r.stop(&wire.Report{Failure: err}, "the allowed values could not be listed")
		}
		r.enums.values[source] = values
	}
	return values
}
