package codec

import "math"

// spelling is the JSON that a known key or value is usually written as, ready to be compared a word at a time.
type spelling struct {
	first, mask uint64 // the first word, and which of its bytes count
	last        uint64 // the last word, which may overlap the first; only if text is past a word
	text        string
	value       string // what text stands for
	takesAll    bool   // of a key: no value of its property means absent
}

func newSpelling(text, value string) spelling {
	s := spelling{first: loadWord(text + "\x00\x00\x00\x00\x00\x00"), mask: math.MaxUint64, text: text, value: value}
	if len(text) > wordBytes {
		s.last = wordAt(text, len(text)-wordBytes)
	} else {
		s.mask >>= 8 * (wordBytes - len(text))
	}
	return s
}

// findSpelling returns the one of the spellings that stands at pos, and its index, or nil.
// It may miss one within a word of the end of data.
func findSpelling(spellings []spelling, data string, pos int) (*spelling, int) {
	if pos < 0 || pos > len(data)-wordBytes {
		return nil, 0
	}
	first := wordAt(data, pos)
	for i := range spellings {
		s := &spellings[i]
		if first&s.mask != s.first {
			continue
		}
		size := len(s.text)
		if size <= wordBytes || pos+size <= len(data) && wordAt(data, pos+size-wordBytes) == s.last && s.matchesMiddle(data, pos) {
			return s, i
		}
	}
	return nil, 0
}

// matchesMiddle compares the bytes between the first word and the last. A call would slow down every search.
func (s *spelling) matchesMiddle(data string, pos int) bool {
	for i := wordBytes; i < len(s.text)-wordBytes; i++ {
		if data[pos+i] != s.text[i] {
			return false
		}
	}
	return true
}
