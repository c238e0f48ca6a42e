package codec

import (
	"math"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/wire"
)

// Canonical text is made in two steps. A read that knows more than the JSON shows, such as how its
// Go type rounds, records an edit. Then one pass over the edited text respells every string and number.

func (r *Reader) wantsCanonical() bool { return r.options.Rewrite >= wire.Canonical }

// respell records that the value just read, from start, is better written as text.
func (r *Reader) respell(start int, text string) {
	if text != r.data[start:r.pos] {
		r.replace(start, text)
	}
}

// respellString is respell for a string's content. The rules must still admit it, and unique items stay unequal.
func (r *Reader) respellString(start int, content string, rules *StringRules) {
	if !r.inUnique && (rules == nil || r.resolve(rules).admits(content)) {
		r.respell(start, quote(content))
	}
}

// respellFloat shows the rounded value that the tool gets, unless the call would then be invalid.
func (r *Reader) respellFloat(start int, value float64, bits int, rules *NumberRules) {
	if r.inUnique {
		return // Rounding could make two items equal.
	}
	text := floatText(value, bits)
	if rounded, _ := decimal.Parse(text); rules == nil || rules.parse().admits(rounded) {
		r.respell(start, text)
	}
}

// respellAnyFloat is respellFloat for an any, in which other digits than the float's own would be read as an integer.
func (r *Reader) respellAnyFloat(start int, value float64) {
	text := floatText(value, 64)
	if r.inUnique {
		text = withoutExponent(r.data[start:r.pos])
	}
	if own := strconv.FormatFloat(value, 'f', 0, 64); !strings.ContainsAny(text, ".e") && text != own {
		if r.inUnique {
			text += ".0"
		} else {
			text = own
		}
	}
	r.respell(start, text)
}

func floatText(value float64, bits int) string {
	if value == 0 && math.Signbit(value) {
		return "-0"
	}
	n, _ := decimal.Parse(strconv.FormatFloat(value, 'e', -1, bits))
	return n.String()
}

// withoutExponent writes a number exactly, in plain digits if an encoder would. One that has no
// exponent stays as it is, since the zeros of 1.50 matter to a decimal type.
func withoutExponent(text string) string {
	if !strings.ContainsAny(text, "eE") {
		return text
	}
	switch n, _ := decimal.Parse(text); {
	case !n.Exact():
		return text
	case n.Sign() == 0 && text[0] == '-':
		return "-0"
	default:
		return n.String()
	}
}

// canonical returns well-formed JSON with no needless space, escape or exponent.
func (r *Reader) canonical(text string) string {
	out := make([]byte, 0, len(text)+len(`"",`))
	r.within(text, func() {
		for !r.atEnd() {
			switch c := r.data[r.pos]; {
			case c == '"':
				out = appendQuoted(out, r.text())
			case startsNumber(c):
				out = append(out, withoutExponent(r.scanNumber().text)...)
			default:
				out = append(out, c)
				r.pos++
			}
		}
	})
	return string(out)
}
