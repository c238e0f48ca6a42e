package codec

import (
	"math"

	"github.com/toolgen/toolgen/internal/wire"
)

// String writes a string. Invalid UTF-8 becomes the replacement character.
func (w *Writer) String(v string) {
	n := len(v)
	if n > math.MaxUint8-len(`""`) {
		w.longString(v)
		return
	}
	// Most strings need no escape, so copy first, and look after. The last piece overlaps the one before.
	out := w.window()
	out[0] = '"'
	text := out[1:]
	var marks uint64
	plain := 0
	switch {
	case n >= wordBytes:
		for ; plain < n-wordBytes; plain += wordBytes {
			word := wordAt(v, plain)
			if storeWord(text[uint8(plain):], word); unusual(word) != 0 {
				w.endString(v, plain)
				return
			}
		}
		word := loadWord(v[n-wordBytes:])
		storeWord(text[uint8(n-wordBytes):], word)
		marks = unusual(word)
	case n >= halfBytes:
		first, last := loadHalf(v), loadHalf(v[n-halfBytes:])
		storeHalf(text, first)
		storeHalf(text[uint8(n-halfBytes):], last)
		marks = unusual(uint64(first) | uint64(last)<<32)
	default:
		for i := range n {
			text[i] = v[i]
			marks |= unusual(uint64(v[i])) & 0xff
		}
	}
	if marks != 0 {
		w.endString(v, plain)
		return
	}
	text[uint8(n)] = '"'
	w.endValue(out, uint8(n+len(`""`)))
}

// endString finishes a string of which the window holds the opening quote, and the first plain bytes.
func (w *Writer) endString(v string, plain int) {
	w.buf = append(appendEscaped(w.buf[:len(w.buf)+1+plain], v[plain:]), '"', ',')
}

// longString writes a string that is too long for the window. A very long one goes a piece at a
// time, since escapes can make it six times as long.
func (w *Writer) longString(v string) {
	if len(v) <= checkEvery {
		w.buf = append(appendQuoted(w.buf, v), ',')
		return
	}
	if !w.fits(len(v) + len(`"",`)) {
		return
	}
	w.grow(len(v) + 4*checkEvery)
	w.buf = append(w.buf, '"')
	for v != "" && w.proceeds() {
		piece := wire.Cut(v, checkEvery)
		w.buf, v = appendEscaped(w.buf, piece), v[len(piece):]
	}
	w.buf = append(w.buf, '"', ',')
}
