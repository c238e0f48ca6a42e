package codec

import "math/bits"

// Strings are scanned eight bytes at a time, as one word.
const (
	wordBytes = 8
	halfBytes = 4
	lowBits   = 0x0101010101010101
	highBits  = 0x8080808080808080
)

// loadWord compiles to one load; encoding/binary would bring in reflect.
func loadWord(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// storeWord compiles to one store, and returns w.
func storeWord(b []byte, w uint64) uint64 {
	_ = b[7]
	b[0], b[1], b[2], b[3] = byte(w), byte(w>>8), byte(w>>16), byte(w>>24)
	b[4], b[5], b[6], b[7] = byte(w>>32), byte(w>>40), byte(w>>48), byte(w>>56)
	return w
}

func loadHalf(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func storeHalf(b []byte, w uint32) {
	_ = b[3]
	b[0], b[1], b[2], b[3] = byte(w), byte(w>>8), byte(w>>16), byte(w>>24)
}

// wordAt returns the word of s that starts at i.
func wordAt(s string, i int) uint64 { return loadWord(s[i : i+wordBytes]) }

// unusual marks the quotes, backslashes, control characters and bytes past ASCII of a word.
// Only the lowest mark is sure: a borrow can mark the bytes above it.
func unusual(w uint64) uint64 {
	// Flipping bit 1 puts the quote just above the control characters, and leaves those among themselves.
	return ((w ^ lowBits*0x02 - lowBits*0x21) | (w ^ lowBits*'\\' - lowBits)) & highBits
}

// specials is unusual without the bytes past ASCII.
func specials(w uint64) uint64 { return unusual(w) &^ w }

func firstMarked(marks uint64) int { return int(uint(bits.TrailingZeros64(marks)) / wordBytes) }

func isSpecial(c byte) bool { return c == '"' || c == '\\' || c < ' ' }
