package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// Narrow rewrites src for llama.cpp, which turns a pattern into a grammar for the
// raw text between a JSON string's quotes. The result matches nothing that src
// refuses. It refuses what src matches only if that has a character that JSON escapes.
//
// The result also holds the length to at least minLength and at most maxLength
// characters (negative for no limit), if one count in it can say that exactly.
//
// Narrow reports false if there is no such pattern that the grammar takes.
func Narrow(src string, minLength, maxLength int) (string, bool) {
	tree, ok := parseLeniently(src)
	if !ok {
		return "", false
	}
	// Without a start anchor, the grammar could refuse no character but the closing
	// quote, and a model that has gone wrong would write on until its token limit.
	tree, ok = withoutStart(tree)
	if !ok {
		return "", false
	}
	terms := withoutBoundaries(sequence(withoutEnd(tree)))
	fitLength(terms, minLength, maxLength)
	var w grammarWriter
	w.WriteByte('^')
	for _, term := range terms {
		w.term(term)
	}
	w.WriteByte('$')
	return w.String(), !w.failed
}

// parseLeniently also reads three spellings that only Go and PCRE have, for a schema that toolgen did not write.
func parseLeniently(src string) (*syntax.Regexp, bool) {
	expr, err := translate(src)
	if err != nil {
		if !strings.Contains(src, "(?i") && !strings.Contains(src, "(?P<") && !strings.Contains(src, "[:") {
			return nil, false
		}
		expr = src
	}
	tree, err := syntax.Parse(expr, syntax.Perl)
	return tree, err == nil
}

func node(op syntax.Op, subs ...*syntax.Regexp) *syntax.Regexp {
	return &syntax.Regexp{Op: op, Sub: subs}
}

// withoutStart removes the "^" that every match of re begins with, or reports that there is none.
func withoutStart(re *syntax.Regexp) (*syntax.Regexp, bool) {
	subs := re.Sub
	switch re.Op {
	case syntax.OpBeginText:
		return node(syntax.OpEmptyMatch), true
	case syntax.OpConcat:
		subs = subs[:1]
	case syntax.OpCapture, syntax.OpAlternate:
	default:
		return nil, false
	}
	for i := range subs {
		var ok bool
		if subs[i], ok = withoutStart(subs[i]); !ok {
			return nil, false
		}
	}
	return re, true
}

// withoutEnd removes a final "$". Where there is none, it lets anything follow.
func withoutEnd(re *syntax.Regexp) *syntax.Regexp {
	switch {
	case re.Op == syntax.OpEndText:
		return node(syntax.OpEmptyMatch)
	case !hasEnd(re), re.Op != syntax.OpConcat && re.Op != syntax.OpCapture && re.Op != syntax.OpAlternate:
		return node(syntax.OpConcat, re, node(syntax.OpStar, node(syntax.OpAnyChar)))
	}
	for i := range re.Sub {
		if re.Op != syntax.OpConcat || i == len(re.Sub)-1 {
			re.Sub[i] = withoutEnd(re.Sub[i])
		}
	}
	return re
}

func hasEnd(re *syntax.Regexp) bool {
	return re.Op == syntax.OpEndText || slices.ContainsFunc(re.Sub, hasEnd)
}

// sequence returns the terms that re matches one after another.
func sequence(re *syntax.Regexp) []*syntax.Regexp {
	return slices.DeleteFunc(flatten(nil, re), func(term *syntax.Regexp) bool { return term.Op == syntax.OpEmptyMatch })
}

// withoutBoundaries drops each \b that holds wherever the terms beside it match. Dropping another would match more.
func withoutBoundaries(terms []*syntax.Regexp) []*syntax.Regexp {
	beside := func(i int, last bool) wordness {
		if i < 0 || i == len(terms) {
			return nonWord
		}
		return edge(terms[i], last)
	}
	var kept []*syntax.Regexp
	for i, term := range terms {
		if term.Op != syntax.OpWordBoundary || beside(i-1, true)*beside(i+1, false) != word*nonWord {
			kept = append(kept, term)
		}
	}
	return kept
}

type wordness int

const nonWord, either, word wordness = -1, 0, 1

var wordChars = charset{'0', '9', 'A', 'Z', '_', '_', 'a', 'z'}

// edge says what the first or last character of every match of re is.
func edge(re *syntax.Regexp, last bool) wordness {
	set, isSet := charsetOf(re)
	least, _, repeats := repetition(re)
	switch {
	case re.Op == syntax.OpLiteral && last:
		set = literal(re.Rune[len(re.Rune)-1], re.Flags)
	case re.Op == syntax.OpLiteral:
		set = literal(re.Rune[0], re.Flags)
	case repeats && least > 0:
		return edge(re.Sub[0], last)
	case !isSet:
		return either
	}
	switch {
	case !set.overlaps(wordChars.complement()):
		return word
	case !set.overlaps(wordChars):
		return nonWord
	}
	return either
}
