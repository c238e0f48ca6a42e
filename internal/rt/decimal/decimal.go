// Package decimal compares JSON numbers exactly, whatever their size.
// It stands in for math/big, which would bring reflect into the runtime.
package decimal

import (
	"cmp"
	"math/bits"
	"strconv"
	"strings"
)

// MaxDivisorDigits is the most significant digits that MultipleOf takes in a divisor.
const MaxDivisorDigits = 18

// maxExponent is far past any value that a Go number holds; larger exponents stop here.
const maxExponent = 100_000_000

// Number is Digits × 10^Exponent. Equal numbers have equal fields.
type Number struct {
	Negative bool
	Digits   string // no zero at either end; empty for 0
	Exponent int
}

// Parse reads a number in JSON's grammar.
func Parse(text string) (Number, bool) {
	rest, negative := strings.CutPrefix(text, "-")
	whole, rest := cutDigits(rest)
	if whole == "" || len(whole) > 1 && whole[0] == '0' {
		return Number{}, false
	}
	var fraction string
	if rest != "" && rest[0] == '.' {
		if fraction, rest = cutDigits(rest[1:]); fraction == "" {
			return Number{}, false
		}
	}
	exponent, ok := parseExponent(rest)
	if !ok {
		return Number{}, false
	}
	all := strings.TrimLeft(whole+fraction, "0")
	digits := strings.TrimRight(all, "0")
	if digits == "" {
		return Number{}, true
	}
	return Number{negative, digits, exponent - len(fraction) + len(all) - len(digits)}, true
}

func parseExponent(text string) (exponent int, ok bool) {
	if text == "" {
		return 0, true
	}
	if text[0] != 'e' && text[0] != 'E' {
		return 0, false
	}
	text, negative := strings.CutPrefix(text[1:], "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	digits, rest := cutDigits(text)
	for i := range len(digits) {
		exponent = min(exponent*10+int(digits[i]-'0'), maxExponent)
	}
	if negative {
		exponent = -exponent
	}
	return exponent, digits != "" && rest == ""
}

func cutDigits(text string) (digits, rest string) {
	i := 0
	for i < len(text) && text[i]-'0' < 10 {
		i++
	}
	return text[:i], text[i:]
}

// Exact reports whether n's exponent is well short of where Parse stops counting.
func (n Number) Exact() bool { return max(n.Exponent, -n.Exponent) < maxExponent/2 }

// String writes n as a JSON encoder would: in plain digits from 1e-6 to below 1e21, and otherwise with an exponent.
func (n Number) String() string {
	sign, point := "", len(n.Digits)+n.Exponent
	if n.Negative {
		sign = "-"
	}
	switch {
	case n.Digits == "":
		return "0"
	case point > 21 || point <= -6:
		exponent := strconv.Itoa(point - 1)
		if point > 0 {
			exponent = "+" + exponent
		}
		return sign + strings.TrimSuffix(n.Digits[:1]+"."+n.Digits[1:], ".") + "e" + exponent
	case n.Exponent >= 0:
		return sign + n.Digits + strings.Repeat("0", n.Exponent)
	case point > 0:
		return sign + n.Digits[:point] + "." + n.Digits[point:]
	}
	return sign + "0." + strings.Repeat("0", -point) + n.Digits
}

// IsInteger reports whether n has no fraction.
func (n Number) IsInteger() bool { return n.Exponent >= 0 }

// Magnitude returns the absolute value of n, if that is an integer that 64 bits hold.
func (n Number) Magnitude() (value uint64, ok bool) {
	if !n.IsInteger() || len(n.Digits)+n.Exponent > 20 {
		return 0, false
	}
	for i := range len(n.Digits) + n.Exponent {
		var digit uint64
		if i < len(n.Digits) {
			digit = uint64(n.Digits[i] - '0')
		}
		high, low := bits.Mul64(value, 10)
		sum, carry := bits.Add64(low, digit, 0)
		if high|carry != 0 {
			return 0, false
		}
		value = sum
	}
	return value, true
}

// Sign returns -1, 0 or 1.
func (n Number) Sign() int {
	switch {
	case n.Digits == "":
		return 0
	case n.Negative:
		return -1
	}
	return 1
}

// Compare returns -1, 0 or 1 as n is less than, equal to or greater than m.
func (n Number) Compare(m Number) int {
	if order := cmp.Compare(n.Sign(), m.Sign()); order != 0 {
		return order
	}
	return n.Sign() * cmp.Or(
		cmp.Compare(len(n.Digits)+n.Exponent, len(m.Digits)+m.Exponent),
		cmp.Compare(n.Digits, m.Digits),
	)
}

// MultipleOf reports whether n divided by divisor is an integer.
// The divisor is above 0, and has at most MaxDivisorDigits digits.
func (n Number) MultipleOf(divisor Number) bool {
	if n.Digits == "" {
		return true
	}
	shift := n.Exponent - divisor.Exponent
	modulus, ok := Number{Digits: divisor.Digits}.Magnitude()
	if shift < 0 || !ok || modulus == 0 {
		return false
	}
	var remainder uint64
	for i := range len(n.Digits) {
		remainder = (remainder*10 + uint64(n.Digits[i]-'0')) % modulus
	}
	// Powers of ten add only twos and fives, and a 64-bit modulus has fewer than 64 of either.
	for range min(shift, 64) {
		remainder = remainder * 10 % modulus
	}
	return remainder == 0
}
