package search

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// These tables stand in for Unicode normalization, whose package is not in the standard library.
const (
	// The base letter of each character from U+00C0, and from U+1E00, or ".".
	latin = "aaaaaa.ceeeeiiiidnooooo.ouuuuy..aaaaaa.ceeeeiiiidnooooo.ouuuuy.yaaaaaaccccccccddddeeeeeeeeeegggg" +
		"gggghhhhiiiiiiiiii..jjkkkllllll..llnnnnnn...oooooo..rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzz." +
		"................................oo.............uu............................aaiioouuuuuuuuuu.aa" +
		"aa....ggkkoooo..j...gg..nnaa..ooaaaaeeeeiiiioooorrrruuuusstt..hh......aaeeooooooooyy"
	latinAdditional = "aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmmmmmmnnnnnnnnoooooooopppprrrrrrrr" +
		"ssssssssssttttttttuuuuuuuuuuvvvvwwwwwwwwwwxxxxyyzzzzzzhtwy......aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeee" +
		"eeeeeeeeiiiioooooooooooooooooooooooouuuuuuuuuuuuuuyyyyyyyy"

	accented   = "άέήίόύώϊϋΐΰёйѝأإآ"
	unaccented = "αεηιουωιυιυеииااا"

	// The usual form of each half-width kana, from U+FF66.
	katakana = "ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン"
)

// normalize appends c to text, so that the ways to write a character come to one. It keeps ASCII's letter case.
func normalize(text []rune, c rune) []rune {
	if c < utf8.RuneSelf {
		return append(text, c)
	}
	if n := len(text); n > 0 {
		if both, ok := compose(text[n-1], c); ok {
			return append(text[:n-1], both)
		}
	}
	if isOptional(c) {
		return text
	}
	folded := unicode.ToLower(unicode.ToUpper(c))
	for _, letter := range plain(folded) {
		if unicode.IsUpper(c) {
			letter = unicode.ToUpper(letter)
		}
		text = append(text, letter)
	}
	return text
}

// isOptional reports whether a word is the same without c: an accent, a Hebrew or Arabic vowel sign, or a joiner.
func isOptional(c rune) bool {
	return c < 0x700 && unicode.Is(unicode.Mn, c) || c == '\u00ad' || c == '\u0640' || c == '\u200c' || c == '\u200d' ||
		unicode.Is(unicode.Variation_Selector, c)
}

// plain returns a lower-case character without its accent, and at its usual width.
func plain(c rune) string {
	switch {
	case c == 'ß':
		return "ss"
	case c == 'æ':
		return "ae"
	case c == 'œ':
		return "oe"
	case c >= 0xc0 && int(c-0xc0) < len(latin) && latin[c-0xc0] != '.':
		return latin[c-0xc0:][:1]
	case c >= 0x1e00 && int(c-0x1e00) < len(latinAdditional) && latinAdditional[c-0x1e00] != '.':
		return latinAdditional[c-0x1e00:][:1]
	case c >= '！' && c <= '～':
		return string(c - '！' + '!')
	case c >= 'ｦ' && c <= 'ﾝ':
		return katakana[int(c-'ｦ')*len("ヲ"):][:len("ヲ")]
	}
	if i := strings.IndexRune(accented, c); i >= 0 {
		return unaccented[i:][:len("α")]
	}
	return string(c)
}

// compose joins a kana and its voicing mark, or the letters of a Korean syllable.
func compose(a, b rune) (both rune, ok bool) {
	const firstLead, firstVowel, beforeTails, vowels, tails = 0x1100, 0x1161, 0x11a7, 21, 28
	isKana := a >= 'ぁ' && a <= 'ヶ'
	switch {
	case a == 'ウ' && (b == '\u3099' || b == 'ﾞ'):
		return 'ヴ', true
	case isKana && (b == '\u3099' || b == 'ﾞ'):
		return a + 1, true
	case isKana && (b == '\u309a' || b == 'ﾟ'):
		return a + 2, true
	case a >= firstLead && a <= 0x1112 && b >= firstVowel && b < firstVowel+vowels:
		return '가' + ((a-firstLead)*vowels+b-firstVowel)*tails, true
	case a >= '가' && a <= '힣' && (a-'가')%tails == 0 && b > beforeTails && b < beforeTails+tails:
		return a + b - beforeTails, true
	}
	return 0, false
}
