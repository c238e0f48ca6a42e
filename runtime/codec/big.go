package codec

import (
	"encoding"
	"strconv"
	"strings"
)

// The numbers of math/big are known by their methods, since importing it would bring in reflect.
// A type that embeds one has them too.
type (
	bigInt interface {
		ProbablyPrime(n int) bool
		encoding.TextMarshaler
	}
	bigFloat interface{ MinPrec() uint }
	bigRat   interface{ RatString() string }
)

// maxBigDigits bounds the text of a big number, and its exponent: parsing and printing take more than linear time.
const maxBigDigits = 10_000

// isBig reports whether v is a big.Int, big.Float or big.Rat.
func isBig(v any) bool {
	switch v.(type) {
	case bigInt, bigFloat, bigRat:
		return true
	}
	return false
}

// admitsBig reports whether parse, a method of the big number v, may be given the text just read from start.
func (r *Reader) admitsBig(v any, text string, start int, parse func(string) error) bool {
	whole, isInt := v.(bigInt)
	numerator, denominator, isFraction := strings.Cut(text, "/")
	switch {
	case len(text) > maxBigDigits:
		r.expected("a number of at most "+strconv.Itoa(maxBigDigits)+" characters", start)
	case isInt:
		if isDecimal(text) || !guessesBase(whole, parse) {
			return true
		}
		r.expected("an integer in decimal digits, with no leading zero", start)
	case strings.Trim(text, "0123456789abcdefABCDEFoOpPxX+-._/") != "":
		return true // It is a mistake, or the notation of a type that embeds the number.
	case isFraction && (!isDecimal(numerator) || !isDecimal(denominator)):
		r.expected("a fraction of two integers in decimal digits, with no leading zeros", start)
	default:
		if exponent := exponentOf(text); exponent <= maxBigDigits {
			r.spend(exponent / 2) // A digit takes nearly half a byte.
			return true
		}
		r.expected("a number with an exponent from -"+strconv.Itoa(maxBigDigits)+" to "+strconv.Itoa(maxBigDigits), start)
	}
	return false
}

func isDecimal(text string) bool {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		text = text[1:]
	}
	return text == "0" || text != "" && text[0] != '0' && strings.Trim(text, "0123456789") == ""
}

// guessesBase reports whether v reads Go's literals and writes decimal, as a big.Int does.
// A type that embeds one may have a notation of its own, such as hexadecimal, which must keep working.
func guessesBase(v bigInt, parse func(string) error) bool {
	if parse("0o1_7") != nil {
		return false
	}
	text, _ := v.MarshalText()
	return string(text) == "15"
}

// exponentOf returns the magnitude of a number's exponent, or a value past maxBigDigits.
func exponentOf(text string) (exponent int) {
	marks := "eEpP"
	if strings.ContainsAny(text, "xX") {
		marks = "pP"
	}
	if i := strings.LastIndexAny(text, marks); i >= 0 {
		for _, c := range []byte(text[i:]) {
			if isDigit(c) {
				exponent = min(10*exponent+int(c-'0'), maxBigDigits+1)
			}
		}
	}
	return exponent
}
