package codec

import (
	"math"
	"strconv"
)

// Short numbers are written three digits at a time, from a table.
const (
	groupDigits = 3
	groupLimit  = 1000
	shortLimit  = groupLimit * groupLimit * groupLimit
)

// digitGroup is a number below groupLimit. Its three low bytes are its digits, with any leading zeros,
// the first digit lowest. Its high byte counts the zeros at either end, up to two.
type digitGroup uint32

const trailingShift, leadingShift = 24, 27

func (g digitGroup) leadingZeros() uint8  { return uint8(g>>leadingShift) & 3 }
func (g digitGroup) trailingZeros() uint8 { return uint8(g>>trailingShift) & 3 }

var digitGroups = func() (groups [groupLimit]digitGroup) {
	for n := range digitGroup(groupLimit) {
		groups[n] = '0' + n/100 | ('0'+n/10%10)<<8 | ('0'+n%10)<<16
		for _, power := range [...]digitGroup{10, 100} {
			if n < power {
				groups[n] += 1 << leadingShift
			}
			if n%power == 0 {
				groups[n] += 1 << trailingShift
			}
		}
	}
	return groups
}()

// putGroup writes a group at n, and returns where it ends.
func (out *window) putGroup(n uint8, g digitGroup) uint8 {
	storeHalf(out[n:], uint32(g))
	return n + groupDigits
}

// putFirstGroup starts a number with a group, less its leading zeros.
func (out *window) putFirstGroup(g digitGroup) uint8 {
	storeHalf(out[:], uint32(g)>>(8*g.leadingZeros()))
	return groupDigits - g.leadingZeros()
}

// putShort starts the window with v, which is below shortLimit, and returns where it ends.
func (out *window) putShort(v uint32) uint8 {
	switch {
	case v < groupLimit:
		return out.putFirstGroup(digitGroups[v])
	case v < groupLimit*groupLimit:
		return out.putGroup(out.putFirstGroup(digitGroups[v/groupLimit]), digitGroups[v%groupLimit])
	}
	n := out.putFirstGroup(digitGroups[v/groupLimit/groupLimit])
	return out.putGroup(out.putGroup(n, digitGroups[v/groupLimit%groupLimit]), digitGroups[v%groupLimit])
}

// Int writes a signed integer.
func (w *Writer) Int(v int64) { w.integer(uint64(v), v < 0) }

// Uint writes an unsigned integer.
func (w *Writer) Uint(v uint64) { w.integer(v, false) }

// integer writes v, which is in two's complement if it is negative.
func (w *Writer) integer(v uint64, negative bool) {
	if negative {
		w.buf, v = append(w.buf, '-'), -v
	}
	if v >= shortLimit {
		w.buf = append(strconv.AppendUint(w.buf, v, 10), ',')
		return
	}
	out := w.window()
	w.endValue(out, out.putShort(uint32(v)))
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
	const scale = groupLimit * groupLimit
	size := math.Abs(v)
	scaled := int64(size*scale + 0.5)
	if !(size < shortLimit && float64(scaled)/scale == size) {
		w.float(v, 64, size < 1e-6 || size >= 1e21)
		return
	}
	if math.Signbit(v) {
		w.buf = append(w.buf, '-')
	}
	out := w.window()
	n := out.putShort(uint32(uint64(scaled) / scale))
	if fraction := uint32(uint64(scaled) % scale); fraction != 0 {
		out[n] = '.'
		last := digitGroups[fraction/groupLimit]
		n = out.putGroup(n+1, last)
		if rest := fraction % groupLimit; rest != 0 {
			last = digitGroups[rest]
			n = out.putGroup(n, last)
		}
		n -= last.trailingZeros()
	}
	w.endValue(out, n)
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
