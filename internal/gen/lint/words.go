package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolgen/toolgen/internal/gen/naming"
)

// word is a word in lower case, or one character of a script that is written without spaces.
type word struct {
	text string
	size int
}

// wholeWord is the size of a word, in a unit that makes every character's share an integer.
const wholeWord = 20

// share returns how much of a word a character is in a script without spaces, and 0 in any other.
func share(c rune) int {
	switch {
	case c < unicode.MaxLatin1:
		return 0
	case unicode.Is(unicode.Han, c):
		return wholeWord / 2
	case unicode.Is(unicode.Hiragana, c): // mostly particles and endings
		return wholeWord / 5
	case c == 'ー', unicode.In(c, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return wholeWord / 4
	}
	return 0
}

// split cuts text into words. Combining marks, joiners and apostrophes neither end a word nor add to it.
func split(text string) (words []word) {
	var open strings.Builder
	end := func() {
		if open.Len() > 0 {
			words = append(words, word{open.String(), wholeWord})
			open.Reset()
		}
	}
	for _, c := range strings.ToLower(text) {
		switch {
		case unicode.IsMark(c) || strings.ContainsRune("'’\u200c\u200d", c):
			if open.Len() > 0 && unicode.Is(unicode.Mc, c) { // A vowel that tells one Indic word from another.
				open.WriteRune(c)
			}
		case !unicode.IsLetter(c) && !unicode.IsDigit(c):
			end()
		case share(c) > 0:
			end()
			words = append(words, word{string(c), share(c)})
		default:
			open.WriteRune(c)
		}
	}
	end()
	return words
}

func nameWords(name string) []word { return split(naming.Snake(name)) }

func size(words []word) (total int) {
	for _, w := range words {
		total += w.size
	}
	return total
}

func hasWord(words []word, text string) bool {
	return slices.ContainsFunc(words, func(w word) bool { return w.text == text })
}

// contentOf returns the stems of the words that are not filler.
func contentOf(words []word) (content []word) {
	for _, w := range words {
		if w.text = stem(w.text); !filler[w.text] {
			content = append(content, w)
		}
	}
	return content
}

// filler holds the stems of the English words that would fit any tool. Names are nearly always English,
// so a description in another language cannot restate one, and is judged by its size alone.
var filler = func() map[string]bool {
	stems := map[string]bool{}
	for text := range strings.FieldsSeq(`a an the this that it its of for to is are be and some given specified
		tool function method helper use used do does get return fetch retrieve handle perform stuff thing something`) {
		stems[stem(text)] = true
	}
	return stems
}()

// stem gives the forms of an English word one spelling: "creates", "creating" and "create" are "creat".
func stem(text string) string {
	const shortest = 3
	for _, suffix := range []string{"ing", "ed", "s"} {
		if rest, ok := strings.CutSuffix(text, suffix); ok && len(rest) >= shortest {
			text = rest
			break
		}
	}
	for n := len(text); n > shortest; n = len(text) {
		if last := text[n-1]; !strings.ContainsRune("eisy", rune(last)) && (last != text[n-2] || last < 'a' || last > 'z') {
			break
		}
		text = text[:n-1]
	}
	return text
}
