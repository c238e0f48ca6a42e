package codec

import (
	"math"
	"math/bits"
	"strconv"
)

// wordDigits is the first number whose digits do not fit in a word.
const wordDigits = 1e8

// digitsOf returns the eight decimal digits of n, the first in the lowest byte, by halving all the groups at once.
func digitsOf(n uint64) uint64 {
	groups := n/10000 | n%10000<<32
	high := groups * 10486 >> 20 & 0x0000007f_0000007f // ÷ 100
	groups = high | (groups-100*high)<<16
	high = groups * 103 >> 10 & 0x000f_000f_000f_000f // ÷ 10
	return high | (groups-10*high)<<8
}

// putShort writes n, which is below wordDigits, to the start of out, and returns how many digits it has.
func putShort(out []byte, n uint64) int {
	digits := digitsOf(n)
	zeros := bits.TrailingZeros64(digits|1<<56) &^ 7
	storeWord(out, (digits|lowBits*'0')>>(zeros&63))
	return wordBytes - zeros/8
}

// Int writes a signed integer.
func (w *Writer) Int(v int64) {
	magnitude := uint64(v)
	if v < 0 {
		w.buf = append(w.buf, '-')
		magnitude = -magnitude
	}
	w.Uint(magnitude)
}

// Uint writes an unsigned integer.
func (w *Writer) Uint(v uint64) {
	if v >= wordDigits {
		w.buf = append(strconv.AppendUint(w.buf, v, 10), ',')
		return
	}
	out := w.room(wordBytes + 1)
	n := putShort(out, v)
	out[n] = ','
	w.advance(n + 1)
}

// Float32 writes the shortest number that reads back as v.
func (w *Writer) Float32(v float32) {
	size := max(v, -v)
	w.float(float64(v), 32, size != 0 && (size < 1e-6 || size >= 1e21))
}

// Float64 writes the shortest number that reads back as v.
func (w *Writer) Float64(v float64) {
	// Most numbers in results are short decimals. No two of 15 digits or fewer are the
	// same float64, so one that reads back as v is the shortest, once its zeros are gone.
	const scale = 1e6
	size := math.Abs(v)
	if size < wordDigits {
		if scaled := int64(size*scale + 0.5); float64(scaled)/scale == size {
			if math.Signbit(v) {
				w.buf = append(w.buf, '-')
			}
			out := w.room(2*wordBytes + 2)
			n := putShort(out, uint64(scaled)/scale)
			if fraction := digitsOf(uint64(scaled)%scale) >> 16; fraction != 0 {
				out[n] = '.'
				storeWord(out[n+1:], fraction|lowBits*'0')
				n += 1 + wordBytes - bits.LeadingZeros64(fraction)/8
			}
			out[n] = ','
			w.advance(n + 1)
			return
		}
	}
	w.float(v, 64, size < 1e-6 || size >= 1e21)
}

func (w *Writer) float(v float64, bits int, exponent bool) {
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		w.fail("it holds "+strconv.FormatFloat(v, 'g', -1, bits)+", which JSON cannot carry", nil)
	case exponent:
		w.buf = strconv.AppendFloat(w.buf, v, 'e', -1, bits)
		if n := len(w.buf); string(w.buf[n-4:n-1]) == "e-0" {
			w.buf = append(w.buf[:n-2], w.buf[n-1])
		}
	default:
		w.buf = strconv.AppendFloat(w.buf, v, 'f', -1, bits)
	}
	w.buf = append(w.buf, ',')
}
