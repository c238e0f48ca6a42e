package shape

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
)

// Sampler writes JSON for a type. With only Rand set it aims at valid values, and mostly hits.
type Sampler struct {
	Rand   *rand.Rand
	Faults float64 // the chance, at each step, of going to an edge or past it
	Spaces bool

	// Mistakes, if set, decides where to make the mistakes that the dispatcher repairs.
	// It leaves Rand alone, so the same seed gives the same value with them and without.
	Mistakes *rand.Rand

	Plant bool // put canaries in secrets

	depth    int
	inSecret bool
}

// deepEnough is where values keep to what is required, so that recursion ends.
const deepEnough = 6

func (s *Sampler) fault() bool { return s.Rand.Float64() < s.Faults }

// Value returns JSON for t.
func (s *Sampler) Value(t *Type) string {
	defer s.enter(t.SecretOnWire())()
	t = t.Wire()
	return s.mistakenValue(t, s.value(t))
}

func (s *Sampler) value(t *Type) string {
	if s.fault() && s.Rand.IntN(3) == 0 {
		return pick(s.Rand, oddities...)
	}
	s.depth++
	defer func() { s.depth-- }()
	switch t.Kind {
	case Slice, Array:
		return s.array(t)
	case Map:
		return s.entries(t)
	case Struct:
		return s.object(t, nil)
	case Union:
		v := pick(s.Rand, t.Def.Variants...)
		defer s.enter(v.Type.Secret())()
		if t.Def.Discriminator == "" {
			return s.value(v.Type)
		}
		if s.fault() {
			return s.object(v.Type, []string{s.member(quote(t.Def.Discriminator), pick(s.Rand, quote(t.Def.Variants[0].Name), `"x"`, "null", "1"))})
		}
		return s.object(v.Type, []string{s.member(s.mistakenKey(t.Def.Discriminator, v.Type.Def), quote(v.Name))})
	}
	return s.scalar(t)
}

func (s *Sampler) scalar(t *Type) string {
	if canary := s.canary(t); canary != "" {
		return canary
	}
	value := pick(s.Rand, t.Good...)
	if s.Rand.Float64() >= 2*s.Faults { // Scalars have the most edges.
		return value
	}
	var text string
	if !t.editable || s.Rand.IntN(2) == 0 || json.Unmarshal([]byte(value), &text) != nil {
		return pick(s.Rand, t.Near...)
	}
	chars := []rune(text)
	i := s.Rand.IntN(len(chars) + 1)
	with := []rune(pick(s.Rand, "", "0", "1", "3", "6", "9", "a", "Z", ":", ".", " ", "é", "😀"))
	return quote(string(slices.Replace(chars, i, min(i+s.Rand.IntN(2), len(chars)), with...)))
}

func (s *Sampler) count(t *Type, unit string) int {
	least, most := t.countRange(unit, 3)
	switch {
	case s.depth > deepEnough:
		return least
	case s.fault():
		return pick(s.Rand, max(0, least-1), most+1)
	}
	return least + s.Rand.IntN(most-least+1)
}

func (s *Sampler) array(t *Type) string {
	var items []string
	for range s.count(t, "Items") {
		items = append(items, s.Value(t.Elem))
	}
	if len(items) > 1 && s.fault() {
		items[0] = items[len(items)-1]
	}
	return s.enclose("[", items, "]")
}

func (s *Sampler) entries(t *Type) string {
	var keys, members []string
	for range s.count(t, "Properties") {
		if key := s.scalar(t.Key); key[0] == '"' && (!slices.Contains(keys, key) || s.fault()) {
			keys, members = append(keys, key), append(members, s.member(key, s.Value(t.Elem)))
		}
	}
	return s.enclose("{", members, "}")
}

func (s *Sampler) object(t *Type, members []string) string {
	for _, p := range t.Def.Properties {
		wanted := p.Required || s.depth <= deepEnough && s.Rand.IntN(3) > 0
		if !wanted || s.fault() && s.Rand.IntN(4) == 0 {
			continue
		}
		key, value := s.mistakenKey(p.Name, t.Def), "null"
		if mayBeNull := p.Nullable || s.Faults > 0 && !p.Required; !mayBeNull || s.Rand.IntN(6) > 0 {
			leave := s.enter(p.Secret)
			value = s.Value(p.Type)
			leave()
		}
		members = append(members, s.member(key, value))
	}
	if s.fault() {
		members = append(members, pick(s.Rand, append([]string{`"unknown":1`, `"unknown":null`, `"NAME":"a"`, `"-":1`}, members...)...))
	}
	if s.Rand.IntN(2) == 0 {
		s.Rand.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	}
	return s.enclose("{", members, "}")
}

func (s *Sampler) member(key, value string) string {
	if s.Spaces {
		return key + " : " + value
	}
	return key + ":" + value
}

func (s *Sampler) enclose(opener string, parts []string, closer string) string {
	if len(parts) > 0 && s.errs() {
		closer = "," + closer
	}
	if s.Spaces {
		return opener + "\n\t" + strings.Join(parts, ", ") + "\r\n" + closer
	}
	return opener + strings.Join(parts, ",") + closer
}
