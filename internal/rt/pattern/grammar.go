package pattern

import (
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode"
)

// grammarWriter writes the small syntax that llama.cpp reads as ECMA-262 does. It has no
// escape but \xHH in a class: the server drops its grammar for most others, and
// takes the quantifier in `a\.?` for both characters.
type grammarWriter struct {
	strings.Builder
	failed bool
	rules  int // about how many the grammar makes of what is written so far
}

// mostRules is below the 2000 rules that the server lets a repeated group have.
const mostRules = 1900

// unescaped holds the characters that a JSON string has as themselves.
var unescaped = charset{' ', '"' - 1, '"' + 1, '\\' - 1, '\\' + 1, unicode.MaxRune}

// term writes re as a part of a sequence.
func (w *grammarWriter) term(re *syntax.Regexp) {
	if set, isSet := charsetOf(re); isSet {
		w.class(set)
		return
	}
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			w.term(sub)
		}
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			w.class(literal(r, re.Flags))
		}
	case syntax.OpAlternate:
		w.alternatives(re.Sub)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		w.repeat(re)
	default: // An assertion.
		w.failed = true
	}
}

func (w *grammarWriter) alternatives(subs []*syntax.Regexp) {
	w.WriteByte('(')
	for i, sub := range subs {
		if i > 0 {
			w.WriteByte('|')
		}
		w.term(sub)
	}
	w.WriteByte(')')
	w.rules++
}

func (w *grammarWriter) repeat(re *syntax.Regexp) {
	least, most, _ := repetition(re)
	sub, before := re.Sub[0], w.rules
	if most == 0 {
		return
	}
	if shortest, _ := lengths(sub); shortest == 0 && most != 1 {
		w.failed = true // The grammar would be left-recursive, or take exponential time.
	}
	if terms := sequence(sub); len(terms) == 1 && terms[0].Op == syntax.OpAlternate {
		w.term(sub)
	} else if _, isSet := charsetOf(sub); isSet {
		w.term(sub)
	} else {
		w.alternatives(re.Sub)
	}
	w.failed = w.failed || w.rules-before > mostRules
	w.rules += 2 + max(most-least, 0)
	w.WriteString(quantifier(least, most))
}

func quantifier(least, most int) string {
	switch {
	case least == 0 && most < 0:
		return "*"
	case least == 1 && most < 0:
		return "+"
	case least == 0 && most == 1:
		return "?"
	case most < 0:
		return "{" + strconv.Itoa(least) + ",}"
	case least == most:
		return "{" + strconv.Itoa(least) + "}"
	}
	return "{" + strconv.Itoa(least) + "," + strconv.Itoa(most) + "}"
}

// class writes one character of set. The grammar is for raw JSON text, so a
// quote would end the string, and a backslash would start an escape.
func (w *grammarWriter) class(set charset) {
	set = set.intersect(unescaped)
	valid := set.intersect(scalars)
	switch {
	case len(valid) == 0:
		w.failed = true
		return
	case len(set) == 2 && set[0] == set[1] && set[0] < unicode.MaxASCII && !strings.ContainsRune(`^$.[]()|{}*+?`, set[0]):
		w.WriteRune(set[0])
		return
	}
	w.WriteByte('[')
	if set.contains(unicode.MaxRune) {
		w.WriteByte('^')
		valid = set.complement().intersect(scalars)
	}
	for ; len(valid) > 0; valid = valid[2:] {
		w.member(valid[0])
		if valid[1] > valid[0]+1 {
			w.WriteByte('-')
		}
		if valid[1] > valid[0] {
			w.member(valid[1])
		}
	}
	w.WriteByte(']')
}

// scalars leaves out the surrogates, which UTF-8 cannot encode.
var scalars = charset{0, 0xD7FF, 0xE000, unicode.MaxRune}

func (w *grammarWriter) member(r rune) {
	if r > unicode.MaxLatin1 || unicode.IsPrint(r) && !strings.ContainsRune(`"\[]^-`, r) {
		w.WriteRune(r)
		return
	}
	w.WriteString(`\x` + strconv.FormatInt(0x100+int64(r), 16)[1:])
}
