package pattern

import (
	"math"
	"regexp/syntax"
	"unicode/utf8"
)

const unbounded = math.MaxInt

// A loop matches a simple pattern in one pass from the start of a string,
// several times faster than regexp.
type loop struct {
	steps []step
	toEnd bool // The pattern ends in $.

	// If the pattern fixes the length, this holds the ASCII that each character may be.
	places []*[256]bool
}

// A step takes as many characters of a set as it can, up to most.
type step struct {
	least, most int
	set         charset
	ascii       [256]bool // The ASCII in set, indexed by any byte.
}

func (l *loop) match(s string) bool {
	if places := l.places; len(s) == len(places) && len(s) > 0 {
		n := 0
		for n < len(s) && places[n][s[n]] {
			n++
		}
		if n == len(s) {
			return true
		}
	}
	for i := range l.steps {
		st := &l.steps[i]
		// ASCII comes first, in a loop of its own that makes no calls.
		n, limit := 0, min(st.most, len(s))
		for n < limit && st.ascii[s[n]] {
			n++
		}
		size := n
		if n < limit && s[n] >= utf8.RuneSelf {
			n, size = st.resume(s, n)
		}
		if n < st.least {
			return false
		}
		s = s[size:]
	}
	return !l.toEnd || s == ""
}

// resume goes on from the ASCII characters already taken, and returns how many
// characters and bytes of s the step takes in all.
func (st *step) resume(s string, taken int) (n, size int) {
	n = taken
	for i, r := range s[taken:] {
		if n == st.most || !st.ascii[s[taken+i]] && !st.set.contains(r) {
			return n, taken + i
		}
		n++
	}
	return n, len(s)
}

// plan returns a loop for re, if re is ^, then counted sets of characters that
// never need to give a character back, then perhaps $.
func plan(re *syntax.Regexp) (loop, bool) {
	parts := flatten(nil, re)
	if len(parts) == 0 || parts[0].Op != syntax.OpBeginText {
		return loop{}, false
	}
	var l loop
	parts = parts[1:]
	if n := len(parts); n > 0 && parts[n-1].Op == syntax.OpEndText {
		parts, l.toEnd = parts[:n-1], true
	}
	for _, part := range parts {
		if !l.add(part) {
			return loop{}, false
		}
	}
	l.places = l.fixedPlaces()
	return l, l.greedyIsRight()
}

func (l *loop) fixedPlaces() (places []*[256]bool) {
	for i := range l.steps {
		st := &l.steps[i]
		if !l.toEnd || st.least != st.most {
			return nil
		}
		for range st.least {
			places = append(places, &st.ascii)
		}
	}
	return places
}

// flatten appends the parts that re is a concatenation of, looking into groups.
func flatten(parts []*syntax.Regexp, re *syntax.Regexp) []*syntax.Regexp {
	if re.Op != syntax.OpConcat && re.Op != syntax.OpCapture {
		return append(parts, re)
	}
	for _, sub := range re.Sub {
		parts = flatten(parts, sub)
	}
	return parts
}

// add appends the steps for re, and reports whether steps can express it. Lazy
// counts are like greedy ones: they change where a match ends, not if it exists.
func (l *loop) add(re *syntax.Regexp) bool {
	if re.Op == syntax.OpLiteral {
		for _, r := range re.Rune {
			l.addStep(literal(r, re.Flags), 1, 1)
		}
		return true
	}
	least, most, repeats := repetition(re)
	if repeats {
		re = re.Sub[0]
	}
	if most < 0 {
		most = unbounded
	}
	set, ok := charsetOf(re)
	if ok {
		l.addStep(set, least, most)
	}
	return ok
}

func (l *loop) addStep(set charset, least, most int) {
	st := step{least: least, most: most, set: set}
	for c := range utf8.RuneSelf {
		st.ascii[c] = set.contains(rune(c))
	}
	l.steps = append(l.steps, st)
}

// greedyIsRight reports whether no step of varying length shares a character
// with a step that could come straight after it. Then a character that it left
// could be taken by no other, so taking all it can loses no match.
func (l *loop) greedyIsRight() bool {
	for i := range l.steps {
		st := &l.steps[i]
		if st.least == st.most {
			continue
		}
		for j := i + 1; j < len(l.steps); j++ {
			next := &l.steps[j]
			if st.set.overlaps(next.set) {
				return false
			}
			if next.least > 0 {
				break
			}
		}
	}
	return true
}
