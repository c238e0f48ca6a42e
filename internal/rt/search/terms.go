package search

import (
	"unicode"
	"unicode/utf8"
)

// A term is a key of the index. Words and pairs of words have no mark, so that "log in" finds "login".
const fragmentMark = "~"

// splitter turns text into terms. Queries and definitions go through the same steps.
type splitter struct {
	emit func(term string, weight float64)

	text     []rune
	words    int    // how many the text has had
	previous string // the stem of the word before
	known    map[string]*word
}

// word holds the terms of a word, which are worked out once.
type word struct {
	stem      string
	weight    float64
	isGrammar bool
	fragments []string
}

func newSplitter(emit func(term string, weight float64)) *splitter {
	return &splitter{emit: emit, known: map[string]*word{}}
}

// class is how a character takes part in words.
type class uint8

const (
	separator class = iota
	letter
	digit
	unspaced // of a script with no spaces between words, or with endings joined on as in Korean
)

func classOf(c rune) class {
	switch {
	case unicode.IsDigit(c):
		return digit
	case !unicode.IsLetter(c) && (c < utf8.RuneSelf || !unicode.IsMark(c)):
		return separator
	case c >= 0xe00 && (c == 'ー' || unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)):
		return unspaced
	}
	return letter
}

// split emits the terms of text, and returns its length in words.
func (s *splitter) split(text string) int {
	s.text, s.words, s.previous = s.text[:0], 0, ""
	for _, c := range text {
		s.text = normalize(s.text, c)
	}
	for rest := s.text; len(rest) > 0; {
		class, n := classOf(rest[0]), 1
		for n < len(rest) && classOf(rest[n]) == class {
			n++
		}
		switch class {
		case letter, digit:
			s.identifier(rest[:n])
		case unspaced:
			s.characters(rest[:n])
		case separator:
		}
		rest = rest[n:]
	}
	return s.words
}

// identifier emits the words of a run such as "parseHTTPHeaders", and the run as a whole, which may be a name such as "YouTube".
func (s *splitter) identifier(run []rune) {
	start := 0
	for i := 1; i < len(run); i++ {
		if startsWord(run, i) {
			s.word(run[start:i])
			start = i
		}
	}
	s.word(run[start:])
	if start > 0 {
		s.emit(s.analyze(run).stem, 1)
	}
}

func startsWord(run []rune, i int) bool {
	if !unicode.IsUpper(run[i]) {
		return false
	}
	isPlural := i+2 == len(run) && run[i+1] == 's' // As in "IDs".
	return unicode.IsLower(run[i-1]) || i+1 < len(run) && unicode.IsLower(run[i+1]) && !isPlural
}

func (s *splitter) word(letters []rune) {
	w := s.analyze(letters)
	s.emit(w.stem, w.weight)
	for _, fragment := range w.fragments {
		s.emit(fragment, fragmentWeight/float64(len(w.fragments)))
	}
	if w.isGrammar {
		return
	}
	if s.previous != "" {
		s.emit(s.previous+w.stem, pairWeight)
	}
	s.previous = w.stem
	s.words++
}

func (s *splitter) analyze(letters []rune) *word {
	lower := make([]byte, 0, 64)
	for _, c := range letters {
		lower = utf8.AppendRune(lower, unicode.ToLower(c))
	}
	if w := s.known[string(lower)]; w != nil {
		return w
	}
	text := string(lower)
	w := &word{stem: text, weight: 1}
	switch {
	case unicode.IsDigit(letters[0]):
		w.weight = numberWeight
	case isFunctionWord(text):
		w.weight, w.isGrammar = functionWeight, true
	case len(text) == len(letters):
		w.stem, w.fragments = stem(text), fragments(text, 4)
	default:
		w.fragments = fragments(text, 3)
	}
	s.known[text] = w
	return w
}

// fragments returns each run of n characters in a word, whose start counts as one. They
// match what stemming misses: abbreviations, compounds, typing mistakes and the endings of other languages.
func fragments(word string, n int) []string {
	const limit = 40 // Anything longer is data.
	letters := []rune("^" + word)
	var all []string
	for i := 0; i+n <= min(len(letters), limit); i++ {
		all = append(all, fragmentMark+string(letters[i:i+n]))
	}
	return all
}

// characters emits each pair of characters, since only a dictionary could tell where the words end.
func (s *splitter) characters(run []rune) {
	for i, c := range run {
		switch {
		case len(run) == 1:
			s.emit(string(c), 1)
		case unicode.In(c, unicode.Han, unicode.Hangul): // One of these can be a word.
			s.emit(string(c), characterWeight)
		}
		if i > 0 {
			s.emit(string(run[i-1:i+1]), 1)
		}
	}
	s.previous = ""
	s.words += (len(run) + 1) / 2
}
