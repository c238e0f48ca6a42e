package codec

import (
	"math"
	"strconv"
	"unsafe"

	"github.com/toolgen/toolgen/internal/rt/decimal"
)

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Int reads an integer into *v, exactly.
func Int[T integer](r *Reader, v *T, rules *NumberRules) {
	least, most := int64(0), uint64(math.MaxUint64)>>(64-8*unsafe.Sizeof(*v))
	if ^T(0) < 0 {
		most >>= 1
		least = ^int64(most)
	}
	*v = T(r.integer(least, most, rules))
}

// integer returns an integer from least to most, in two's complement.
func (r *Reader) integer(least int64, most uint64, rules *NumberRules) uint64 {
	if n, scale, end := plainNumber(r.data, r.pos); end > 0 && scale == 0 && uint64(n) <= most && rules.surelyAdmitsInteger(n) {
		r.pos = end
		return uint64(n)
	}
	return r.otherInteger(least, most, rules)
}

// otherInteger is integer for all but a plain number that is sure to fit.
func (r *Reader) otherInteger(least int64, most uint64, rules *NumberRules) (value uint64) {
	if !startsNumber(r.peek()) {
		if !r.unquote(TypeInteger, func() { value = r.integer(least, most, rules) }) {
			r.notNumber(rules, "an integer")
		}
		return value
	}
	start := r.pos
	n := r.scanNumber()
	if n.short && n.scale == 0 && n.digits >= least && (n.digits < 0 || uint64(n.digits) <= most) && rules.surelyAdmitsInteger(n.digits) {
		return uint64(n.digits)
	}
	exact, _ := decimal.Parse(n.text)
	value, fits := exact.Magnitude()
	if exact.Negative {
		fits = fits && value <= -uint64(least)
		value = -value
	} else {
		fits = fits && value <= most
	}
	switch {
	case !exact.IsInteger() || rules != nil && !rules.parse().admits(exact):
		r.breaks(rules, "an integer", start)
	case !fits:
		r.expected((*NumberRules)(nil).describe("an integer", strconv.FormatInt(least, 10), strconv.FormatUint(most, 10)), start)
	default:
		if r.wantsCanonical() {
			r.respell(start, exact.String())
		}
		return value
	}
	return 0
}

// Float reads a number into *v.
func Float[T ~float32 | ~float64](r *Reader, v *T, rules *NumberRules) {
	*v = T(r.float(8*int(unsafe.Sizeof(*v)), rules))
}

func (r *Reader) float(bits int, rules *NumberRules) float64 {
	if digits, scale, end := plainNumber(r.data, r.pos); end > 0 && bits == 64 && !r.wantsCanonical() {
		if value := float64(digits) / powersOfTen[scale]; rules.surelyAdmitsFloat(value) {
			r.pos = end
			return value
		}
	}
	return r.otherFloat(bits, rules)
}

// otherFloat is float for all but a plain number that is sure to fit.
func (r *Reader) otherFloat(bits int, rules *NumberRules) (value float64) {
	if !startsNumber(r.peek()) {
		if !r.unquote(TypeNumber, func() { value = r.float(bits, rules) }) {
			r.notNumber(rules, "a number")
		}
		return value
	}
	start := r.pos
	n := r.scanNumber()
	value, fits := n.float(bits)
	if !fits {
		r.expected("a number of smaller magnitude", start)
		return 0
	}
	if r.wantsCanonical() {
		r.respellFloat(start, value, bits, rules)
	}
	if rules == nil || bits == 64 && rules.surelyAdmitsFloat(value) {
		return value
	}
	p := rules.parse()
	if exact, _ := decimal.Parse(n.text); !p.admits(exact) || p.roundsOntoBound(value, bits) {
		r.breaks(rules, "a number", start)
	}
	return value
}

// Number reads a number of any size, and returns it as written. want is TypeNumber or TypeInteger.
func (r *Reader) Number(want Types, rules *NumberRules) (text string) {
	if !startsNumber(r.peek()) {
		if !r.unquote(want, func() { text = r.Number(want, rules) }) {
			r.notNumber(rules, want.describe())
		}
		return text
	}
	start := r.pos
	text = r.scanNumber().text
	if exact, _ := decimal.Parse(text); !want.holds(text) || rules != nil && !rules.parse().admits(exact) {
		r.breaks(rules, want.describe(), start)
	}
	r.spend(len(text))
	return r.keep(text)
}

// breaks notes that the number just read, from start, is outside its rules.
func (r *Reader) breaks(rules *NumberRules, noun string, start int) {
	if !r.muted() {
		noun = rules.describe(noun, "", "")
	}
	r.expected(noun, start)
}

// notNumber skips a value that is not a number, and notes it.
func (r *Reader) notNumber(rules *NumberRules, noun string) {
	start := r.pos
	r.skip(lax)
	r.breaks(rules, noun, start)
}

// NumberText reads a number into a json.Number.
func NumberText[T ~string](r *Reader, v *T, rules *NumberRules) { *v = T(r.Number(TypeNumber, rules)) }
