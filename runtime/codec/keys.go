package codec

import (
	"math"
	"strings"
)

// keyWords is a property's name, closing quote and colon, ready to be compared a word at a time.
type keyWords struct {
	first, mask uint64 // the first word, and which of its bytes count
	last        uint64 // the last word, which may overlap the first; only if size is past a word
	size        int
}

func (o *ObjectRules) index() *[]keyWords {
	keys := make([]keyWords, len(o.Properties))
	for i, p := range o.Properties {
		text := p.Name + `":`
		keys[i] = keyWords{first: loadWord(text + "\x00\x00\x00\x00\x00\x00"), mask: math.MaxUint64, size: len(text)}
		if len(text) > wordBytes {
			keys[i].last = loadWord(text[len(text)-wordBytes:])
		} else {
			keys[i].mask >>= 8 * (wordBytes - len(text))
		}
	}
	o.keys.Store(&keys)
	return &keys
}

// plainMember is the usual case of otherMember: a name spelt exactly, its colon, and a value that
// cannot mean absent. It returns the property, and how far on that value is; or else -1.
func plainMember(text string, keys []keyWords, properties []Property) (i, size int) {
	if len(text) <= wordBytes || text[0] != '"' {
		return -1, 0
	}
	text = text[1:]
	first := loadWord(text)
	for i := range keys {
		key := &keys[i]
		if first&key.mask != key.first || len(text) < key.size+len(` 0}`) {
			continue
		}
		if key.size > wordBytes && (loadWord(text[key.size-wordBytes:]) != key.last ||
			key.size > 2*wordBytes && !strings.HasPrefix(text, properties[i].Name)) {
			continue
		}
		after := text[key.size:][:len(` 0}`)]
		size, c, next := 1+key.size, after[0], after[1]
		if c == ' ' {
			size, c, next = size+1, after[1], after[2]
		}
		if c <= ' ' || c == 'n' || c == '"' && (next == '"' || next == 'n' && size+1 < len(text) && text[size+1] == 'u') {
			break
		}
		return i, size
	}
	return -1, 0
}
