package shape

import (
	"regexp"
	"slices"
	"strconv"
)

// Canary matches the values that a Sampler plants in secrets.
var Canary = regexp.MustCompile(`canary\d{6}|975\d{6}31`)

// enter notes that the sampler is within a secret, until the function that it returns is called.
func (s *Sampler) enter(secret bool) (leave func()) {
	was := s.inSecret
	s.inSecret = was || secret
	return func() { s.inSecret = was }
}

// SecretOnWire reports whether the JSON value of t is a secret as a whole.
func (t *Type) SecretOnWire() bool {
	for ; !t.Secret(); t = t.Elem {
		if t.Wire() == t && t.Kind != Quoted {
			return false
		}
	}
	return true
}

// canary returns a new secret for a scalar that admits any value, or "". As a fault, it goes where it does not fit.
func (s *Sampler) canary(t *Type) string {
	if !s.Plant || !s.inSecret && !t.SecretOnWire() {
		return ""
	}
	digits := strconv.Itoa(100_000 + s.Rand.IntN(900_000))
	text, number := `"canary`+digits+`"`, "975"+digits+"31"
	switch free := len(t.Schema) <= 1; {
	case s.fault():
		return pick(s.Rand, text, number, "["+text+"]", "{"+text+":"+number+"}")
	case free && t.Kind == String:
		return text
	case t.Types() == nil && (t.Kind == Any || t.Kind == JSON):
		return pick(s.Rand, text, "{"+text+":[]}")
	case t.Kind == Int && len(t.Schema) == 2 && slices.ContainsFunc(t.Good, func(edge string) bool { return len(edge) > len(number) }):
		return number
	}
	return ""
}
