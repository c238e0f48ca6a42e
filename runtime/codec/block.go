package codec

import (
	"strings"
	"unsafe"
)

// Allocation is a third of a small call, so short strings and results are cut from a block that later
// calls go on with. No piece is used twice. One that is kept holds only its own block in memory.
const (
	blockBytes   = 512
	longestPiece = 128
)

type block struct {
	bytes *[blockBytes]byte
	left  int
}

// piece returns n bytes, at most longestPiece and at least one, with no spare capacity.
func (b *block) piece(n int) []byte {
	if b.left < n {
		b.bytes, b.left = new([blockBytes]byte), blockBytes
	}
	b.left -= n
	return b.bytes[b.left : b.left+n : b.left+n]
}

func (b *block) cloneString(s string) string {
	if len(s) == 0 || len(s) > longestPiece {
		return strings.Clone(s)
	}
	piece := b.piece(len(s))
	copy(piece, s)
	return unsafe.String(&piece[0], len(s)) // Nothing else refers to the piece.
}

func (b *block) cloneBytes(data []byte) []byte {
	if len(data) == 0 || len(data) > longestPiece {
		clone := make([]byte, len(data))
		copy(clone, data)
		return clone
	}
	piece := b.piece(len(data))
	copy(piece, data)
	return piece
}
