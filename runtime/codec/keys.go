package codec

import "math"

// objectIndex is what makes an object's rules quick to apply.
type objectIndex struct {
	buckets [keyBuckets]*plainKey
	needed  []int // the properties that are required or have a default
}

const keyBuckets = 32

// bucketOf hashes the two bytes after a key's opening quote, which even an empty name has.
func bucketOf(first uint64) uint64 { return (first>>8 + first>>16*3) % keyBuckets }

// plainKey is a property's name, with its quotes and colon, ready to be compared a word at a time.
type plainKey struct {
	first, mask uint64 // the first word, and which of its bytes count
	last        uint64 // the last word, which may overlap the first; only if text is past a word
	text        string
	next        *plainKey // in its bucket

	property int
	name     string
	takesAll bool // no value of the property means absent
}

func (o *ObjectRules) makeIndex() *objectIndex {
	index, keys := new(objectIndex), make([]plainKey, len(o.Properties))
	for i, p := range o.Properties {
		key, text := &keys[i], quote(p.Name)+":"
		*key = plainKey{text: text, property: i, name: p.Name, takesAll: p.Required && !p.Nullable}
		key.first, key.mask = loadWord(text+"\x00\x00\x00\x00\x00"), math.MaxUint64
		if len(text) > wordBytes {
			key.last = wordAt(text, len(text)-wordBytes)
		} else {
			key.mask >>= 8 * (wordBytes - len(text))
		}
		bucket := &index.buckets[bucketOf(key.first)]
		key.next, *bucket = *bucket, key
		if p.Required || p.Default != "" {
			index.needed = append(index.needed, i)
		}
	}
	o.index.Store(index)
	return index
}

// plainMember is the usual case of otherMember: at pos is a name spelt exactly, its colon, and a value
// that cannot mean absent. It returns the key, and where that value is; or else nil.
func (index *objectIndex) plainMember(data string, pos int) (key *plainKey, value int) {
	if pos < 0 || pos >= len(data)-wordBytes {
		return nil, 0
	}
	first := wordAt(data, pos)
	for key = index.buckets[bucketOf(first)]; key != nil; key = key.next {
		size := len(key.text)
		if value = pos + size; first&key.mask != key.first || value > len(data)-len(` 0}`) {
			continue
		}
		if size > wordBytes && (wordAt(data, value-wordBytes) != key.last || size > 2*wordBytes && !key.matchesMiddle(data, pos)) {
			continue
		}
		c := data[value]
		if c == ' ' {
			value++
			c = data[value]
		}
		if c <= ' ' || !key.takesAll && (c == 'n' || c == '"' && mayBePlaceholder(data, value)) {
			break
		}
		return key, value
	}
	return nil, 0
}

// matchesMiddle compares the bytes between the key's first and last words. A call would slow down every key.
func (key *plainKey) matchesMiddle(data string, pos int) bool {
	for i := wordBytes; i < len(key.text)-wordBytes; i++ {
		if data[pos+i] != key.text[i] {
			return false
		}
	}
	return true
}

// mayBePlaceholder reports whether the string at i starts as "" or "null" does.
func mayBePlaceholder(data string, i int) bool {
	return data[i+1] == '"' || data[i+1] == 'n' && i+2 < len(data) && data[i+2] == 'u'
}
