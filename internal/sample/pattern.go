package sample

import (
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// matching returns a string that a branch with a pattern accepts, of about n characters, or nil.
// With no source, it starts with the pattern's first alternatives and plainest characters.
func (s *Schema) matching(branch *value, tree *syntax.Regexp, n int, source *source) []string {
	low, _ := counts(branch, "Length")
	if shortest(tree) > mostMinLength {
		return nil
	}
	for attempt := range uint64(tries) {
		w := patternWriter{source: source, spare: n - shortest(tree)}
		if source == nil && attempt > 0 {
			w.source = seeded(attempt)
		}
		w.write(tree)
		// A pattern that is not anchored allows any text around its match.
		text, padding := string(w.text), strings.Repeat("a", max(0, low-len(w.text)))
		for _, proposed := range []string{text + padding, padding + text} {
			if s.acceptsString(branch, proposed) {
				return []string{proposed}
			}
		}
	}
	return nil
}

// patternWriter writes a match. It ignores assertions such as \b, so its text must be checked.
type patternWriter struct {
	text   []rune
	source *source // may be nil
	spare  int     // how many characters to write beyond the fewest
}

func (w *patternWriter) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		w.text = append(w.text, re.Rune...)
	case syntax.OpCharClass:
		w.writeOneOf(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		w.writeOneOf([]rune{' ', '~'})
	case syntax.OpCapture, syntax.OpConcat:
		for _, sub := range re.Sub {
			w.write(sub)
		}
	case syntax.OpAlternate:
		sub := re.Sub[0]
		if w.source != nil {
			sub = pick(w.source, re.Sub)
		}
		w.spare -= shortest(sub) - shortest(re)
		w.write(sub)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		low, high := repeats(re)
		width := max(1, shortest(re.Sub[0]))
		for i := 0; i < low || i < high && width <= w.spare && (w.source == nil || w.source.below(w.spare+2) > 0); i++ {
			if i >= low {
				w.spare -= width
			}
			w.write(re.Sub[0])
		}
	}
}

// writeOneOf takes pairs of the first and last character of a range.
func (w *patternWriter) writeOneOf(ranges []rune) {
	var usual []rune
	for _, c := range "abcxyzABCXYZ1234567890-_. /:é世" {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= c && c <= ranges[i+1] {
				usual = append(usual, c)
			}
		}
	}
	switch {
	case len(ranges) == 0:
	case w.source == nil:
		w.text = append(w.text, append(usual, ranges[0])[0])
	case usual != nil && w.source.below(4) > 0:
		w.text = append(w.text, pick(w.source, usual))
	default:
		i := 2 * w.source.below(len(ranges)/2)
		c := ranges[i] + rune(w.source.below(int(ranges[i+1]-ranges[i])+1))
		if !utf8.ValidRune(c) {
			c = utf8.RuneError
		}
		w.text = append(w.text, c)
	}
}

func repeats(re *syntax.Regexp) (low, high int) {
	switch {
	case re.Op == syntax.OpStar:
		return 0, noLimit
	case re.Op == syntax.OpPlus:
		return 1, noLimit
	case re.Op == syntax.OpQuest:
		return 0, 1
	case re.Max < 0:
		return re.Min, noLimit
	}
	return re.Min, re.Max
}

// shortest returns the fewest characters of a match.
func shortest(re *syntax.Regexp) (n int) {
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune)
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1
	case syntax.OpCapture, syntax.OpConcat:
		for _, sub := range re.Sub {
			n += shortest(sub)
		}
	case syntax.OpAlternate:
		n = noLimit
		for _, sub := range re.Sub {
			n = min(n, shortest(sub))
		}
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		low, _ := repeats(re)
		return low * shortest(re.Sub[0])
	}
	return n
}
