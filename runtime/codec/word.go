package codec

import "math/bits"

// Strings are scanned eight bytes at a time, as one word.
const (
	wordBytes = 8
	lowBits   = 0x0101010101010101
	highBits  = 0x8080808080808080
)

// loadWord compiles to one load; encoding/binary would bring in reflect.
func loadWord(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func storeWord(b []byte, w uint64) {
	_ = b[7]
	b[0], b[1], b[2], b[3] = byte(w), byte(w>>8), byte(w>>16), byte(w>>24)
	b[4], b[5], b[6], b[7] = byte(w>>32), byte(w>>40), byte(w>>48), byte(w>>56)
}

// specials marks the quotes, backslashes and control characters of a word.
// Only the lowest mark is sure: a borrow can mark the bytes above it.
func specials(w uint64) uint64 {
	// Flipping bit 1 puts the quote just above the control characters, and leaves those among themselves.
	return ((w ^ lowBits*0x02 - lowBits*0x21) | (w ^ lowBits*'\\' - lowBits)) &^ w & highBits
}

func firstMarked(marks uint64) int { return int(uint(bits.TrailingZeros64(marks)) / wordBytes) }

func isSpecial(c byte) bool { return c == '"' || c == '\\' || c < ' ' }
