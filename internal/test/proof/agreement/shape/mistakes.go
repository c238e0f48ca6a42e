package shape

import (
	"encoding/json"
	"slices"
	"strings"
)

// The mistakes that models make, and that have one reading.

func (s *Sampler) errs() bool { return s.Mistakes != nil && s.Mistakes.IntN(6) == 0 }

// Arguments returns the JSON of a whole call.
func (s *Sampler) Arguments(t *Type) string {
	if s.Faults > 0 && s.Rand.IntN(100) == 0 {
		return pick(s.Rand, "", " \n", "null")
	}
	text := s.Value(t)
	if !s.errs() || text[0] != '{' {
		return text
	}
	return pick(s.Mistakes, "\ufeff"+text, "```json\n"+text+"\n```", "{}"+text, text+text)
}

func (s *Sampler) mistakenKey(name string, def *Def) string {
	twin := func(p *Property) bool { return p.Name != name && strings.EqualFold(p.Name, name) }
	if s.errs() && !slices.ContainsFunc(def.Properties, twin) && !strings.EqualFold(name, "name") {
		name = strings.ToUpper(name)
	}
	return quote(name)
}

func (s *Sampler) mistakenValue(t *Type, value string) string {
	if !s.errs() {
		return value
	}
	switch t.Kind {
	case Int, Float, Number:
		return quote(pick(s.Mistakes, value, " "+value+" "))
	case Bool:
		return quote(pick(s.Mistakes, value, strings.ToUpper(value)))
	case NamedInt:
		return strings.ToUpper(strings.ReplaceAll(value, "_", "-"))
	case Time:
		return strings.Replace(value, "T", " ", 1)
	case String:
		if digits := strings.Trim(value, `"`); json.Valid([]byte(digits)) && strings.Trim(digits, "0123456789") == "" {
			return digits
		}
	case Slice, Array, Map, Struct:
		if !strings.Contains(value, `\\\"`) { // Strings within strings are read only so deep.
			return quote(value)
		}
	}
	return value
}
