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
}

// A step takes as many characters of a set as it can, up to most.
type step struct {
	least, most int
	set         charset
	ascii       [utf8.RuneSelf]bool // The start of set, for speed.
}

func (l *loop) match(s string) bool {
	pos := 0
	for i := range l.steps {
		st := &l.steps[i]
		n := 0
		for ; n < st.most && pos < len(s); n++ {
			if c := s[pos]; c < utf8.RuneSelf {
				if !st.ascii[c] {
					break
				}
				pos++
				continue
			}
			r, size := utf8.DecodeRuneInString(s[pos:])
			if !st.set.contains(r) {
				break
			}
			pos += size
		}
		if n < st.least {
			return false
		}
	}
	return !l.toEnd || pos == len(s)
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
	return l, l.greedyIsRight()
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
	least, most := 1, 1
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			l.addStep(literal(r, re.Flags), 1, 1)
		}
		return true
	case syntax.OpStar:
		least, most, re = 0, unbounded, re.Sub[0]
	case syntax.OpPlus:
		most, re = unbounded, re.Sub[0]
	case syntax.OpQuest:
		least, re = 0, re.Sub[0]
	case syntax.OpRepeat:
		least, most, re = re.Min, re.Max, re.Sub[0]
		if most < 0 {
			most = unbounded
		}
	}
	set, ok := charsetOf(re)
	if ok {
		l.addStep(set, least, most)
	}
	return ok
}

func (l *loop) addStep(set charset, least, most int) {
	st := step{least: least, most: most, set: set}
	for c := range st.ascii {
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
