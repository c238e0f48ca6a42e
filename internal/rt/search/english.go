package search

import "strings"

// isFunctionWord reports whether an English word is grammar and not subject matter.
func isFunctionWord(word string) bool {
	switch word {
	case "a", "an", "the", "this", "that", "these", "those", "some", "any", "each", "such",
		"i", "me", "my", "we", "us", "our", "you", "your", "he", "him", "his", "she", "her", "it", "its", "they", "them", "their",
		"am", "is", "are", "was", "were", "be", "been", "being", "do", "does", "did", "have", "has", "had",
		"can", "could", "may", "might", "must", "shall", "should", "will", "would", "please",
		"what", "which", "who", "whom", "whose", "when", "where", "why", "how", "there", "here",
		"and", "or", "but", "if", "so", "than", "then", "as", "also", "not", "no",
		"about", "at", "by", "for", "from", "in", "into", "of", "on", "to", "with",
		"s", "t", "d", "m", "ll", "re", "ve": // What an apostrophe leaves.
		return true
	}
	return false
}

// stem returns what the forms of a lower-case English word share. It follows
// the steps of the Porter2 algorithm, without its list of exceptions.
func stem(word string) string {
	if len(word) <= 2 {
		return word
	}
	r1 := regionAfter(word, 0)
	for _, prefix := range [...]string{"gener", "commun", "arsen"} {
		if strings.HasPrefix(word, prefix) {
			r1 = len(prefix)
		}
	}
	r2 := regionAfter(word, r1)

	word = dropTense(dropPlural(word), r1)
	if n := len(word); n > 2 && word[n-1] == 'y' && !isVowel(word, n-2) {
		word = word[:n-1] + "i"
	}
	word = replaceSuffix(word, compoundSuffixes, r1)
	word = replaceSuffix(word, adjectiveSuffixes, r1)
	word = replaceSuffix(word, lastSuffixes, r2)
	last := len(word) - 1
	if word[last] == 'e' && (last >= r2 || last >= r1 && !endsShort(word[:last])) || last >= r2 && strings.HasSuffix(word, "ll") {
		return word[:last]
	}
	return word
}

// suffixRule replaces a suffix, if the letter before it is one of after or after is empty.
type suffixRule struct{ suffix, with, after string }

// In each list, a suffix comes before any that it ends with.
var (
	compoundSuffixes = []suffixRule{
		{"ization", "ize", ""}, {"ational", "ate", ""}, {"fulness", "ful", ""}, {"ousness", "ous", ""}, {"iveness", "ive", ""},
		{"tional", "tion", ""}, {"biliti", "ble", ""}, {"lessli", "less", ""}, {"entli", "ent", ""}, {"ation", "ate", ""},
		{"alism", "al", ""}, {"aliti", "al", ""}, {"ousli", "ous", ""}, {"iviti", "ive", ""}, {"fulli", "ful", ""},
		{"enci", "ence", ""}, {"anci", "ance", ""}, {"izer", "ize", ""}, {"ator", "ate", ""}, {"alli", "al", ""},
		{"bli", "ble", ""}, {"ogi", "og", "l"}, {"li", "", "cdeghkmnrt"},
	}
	adjectiveSuffixes = []suffixRule{
		{"ational", "ate", ""}, {"tional", "tion", ""}, {"alize", "al", ""}, {"icate", "ic", ""}, {"iciti", "ic", ""},
		{"ical", "ic", ""}, {"ness", "", ""}, {"ful", "", ""},
	}
	lastSuffixes = []suffixRule{
		{"ative", "", ""}, {"ement", "", ""}, {"ance", "", ""}, {"ence", "", ""}, {"able", "", ""}, {"ible", "", ""}, {"ment", "", ""},
		{"ant", "", ""}, {"ent", "", ""}, {"ism", "", ""}, {"ate", "", ""}, {"iti", "", ""}, {"ous", "", ""}, {"ive", "", ""},
		{"ize", "", ""}, {"ion", "", "st"}, {"al", "", ""}, {"er", "", ""}, {"ic", "", ""},
	}
)

// replaceSuffix applies the first rule whose suffix word has, if that starts at region or later.
func replaceSuffix(word string, rules []suffixRule, region int) string {
	for _, rule := range rules {
		if rest, found := strings.CutSuffix(word, rule.suffix); found {
			if len(rest) >= region && (rule.after == "" || strings.IndexByte(rule.after, rest[len(rest)-1]) >= 0) {
				return rest + rule.with
			}
			break
		}
	}
	return word
}

func dropPlural(word string) string {
	switch n := len(word); {
	case strings.HasSuffix(word, "sses"), n > 4 && hasSuffix(word, "ies", "ied"):
		return word[:n-2]
	case hasSuffix(word, "ies", "ied"), word[n-1] == 's' && !hasSuffix(word, "us", "ss") && hasVowel(word[:n-2]):
		return word[:n-1]
	}
	return word
}

func dropTense(word string, r1 int) string {
	if hasSuffix(word, "eed", "eedly") {
		if at := strings.LastIndex(word, "eed"); at >= r1 {
			return word[:at] + "ee"
		}
		return word
	}
	for _, suffix := range [...]string{"ingly", "edly", "ing", "ed"} {
		rest, found := strings.CutSuffix(word, suffix)
		switch n := len(rest); {
		case !found || !hasVowel(rest):
		case n > 3 && rest[n-1] == rest[n-2] && strings.IndexByte("bdfgmnprt", rest[n-1]) >= 0:
			return rest[:n-1]
		case hasSuffix(rest, "at", "bl", "iz"), n <= r1 && endsShort(rest):
			return rest + "e"
		default:
			return rest
		}
	}
	return word
}

// regionAfter returns the place after the first consonant that follows a vowel at from or later.
func regionAfter(word string, from int) int {
	for i := from + 1; i < len(word); i++ {
		if isVowel(word, i-1) && !isVowel(word, i) {
			return i + 1
		}
	}
	return len(word)
}

// endsShort reports whether word ends in a short syllable, as "hop" does.
func endsShort(word string) bool {
	n := len(word)
	return n >= 2 && isVowel(word, n-2) && !isVowel(word, n-1) && (n == 2 || !isVowel(word, n-3) && !hasSuffix(word, "w", "x", "y"))
}

func isVowel(word string, i int) bool {
	const vowels = "aeiou"
	if word[i] == 'y' {
		return i > 0 && strings.IndexByte(vowels, word[i-1]) < 0
	}
	return strings.IndexByte(vowels, word[i]) >= 0
}

func hasVowel(word string) bool {
	for i := range len(word) {
		if isVowel(word, i) {
			return true
		}
	}
	return false
}

func hasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}
