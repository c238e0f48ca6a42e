package pattern

import (
	"regexp/syntax"
	"slices"
	"unicode"
)

// A charset is a set of characters in regexp/syntax's form: the first and last
// of each range, in order.
type charset []rune

// charsetOf returns the set for an expression that matches one character.
func charsetOf(re *syntax.Regexp) (charset, bool) {
	switch {
	case re.Op == syntax.OpCapture:
		return charsetOf(re.Sub[0])
	case re.Op == syntax.OpCharClass:
		return re.Rune, true
	case re.Op == syntax.OpAnyChar:
		return charset{0, unicode.MaxRune}, true
	case re.Op == syntax.OpAnyCharNotNL:
		return charset{0, '\n' - 1, '\n' + 1, unicode.MaxRune}, true
	case re.Op == syntax.OpLiteral && len(re.Rune) == 1:
		return literal(re.Rune[0], re.Flags), true
	}
	return nil, false
}

// literal returns the set for one character of a literal.
func literal(r rune, flags syntax.Flags) charset {
	set := charset{r, r}
	// Flags are refused, but the parser turns [Aa] into a folded literal.
	if flags&syntax.FoldCase != 0 {
		for f := unicode.SimpleFold(r); f != r; f = unicode.SimpleFold(f) {
			set = append(set, f, f)
		}
		slices.Sort(set)
	}
	return set
}

func (c charset) contains(r rune) bool {
	i, isBound := slices.BinarySearch(c, r)
	return isBound || i%2 == 1
}

func (c charset) overlaps(d charset) bool {
	for len(c) > 0 && len(d) > 0 {
		switch {
		case c[1] < d[0]:
			c = c[2:]
		case d[1] < c[0]:
			d = d[2:]
		default:
			return true
		}
	}
	return false
}

// complement returns the characters that are not in c.
func (c charset) complement() charset {
	var rest charset
	next := rune(0)
	for ; len(c) > 0; c = c[2:] {
		if next < c[0] {
			rest = append(rest, next, c[0]-1)
		}
		next = c[1] + 1
	}
	if next <= unicode.MaxRune {
		rest = append(rest, next, unicode.MaxRune)
	}
	return rest
}

func (c charset) intersect(d charset) charset {
	var both charset
	for len(c) > 0 && len(d) > 0 {
		if lo, hi := max(c[0], d[0]), min(c[1], d[1]); lo <= hi {
			both = append(both, lo, hi)
		}
		if c[1] < d[1] {
			c = c[2:]
		} else {
			d = d[2:]
		}
	}
	return both
}
