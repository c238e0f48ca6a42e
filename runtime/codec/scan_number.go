package codec

import "strconv"

// number is a JSON number as scanned. If it is short, its value is digits ÷ 10^scale.
type number struct {
	text   string
	digits int64
	scale  int
	short  bool
}

// shortDigits is how many digits a float64 always holds exactly.
const shortDigits = 15

var powersOfTen = [shortDigits + 1]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// plainNumber is the usual case of scanNumber: a short number at i with no sign or exponent, and
// more input after it. Its value is digits ÷ 10^scale. For anything else, end is 0.
func plainNumber(data string, i int) (digits int64, scale, end int) {
	start := i
	for ; uint(i) < uint(len(data)) && isDigit(data[i]); i++ {
		digits = digits*10 + int64(data[i]-'0')
	}
	if uint(i) >= uint(len(data)) || i == start || i > start+1 && data[start] == '0' {
		return 0, 0, 0
	}
	if data[i] == '.' {
		point := i
		for i++; uint(i) < uint(len(data)) && isDigit(data[i]); i++ {
			digits = digits*10 + int64(data[i]-'0')
		}
		if scale = i - point - 1; scale == 0 || uint(i) >= uint(len(data)) {
			return 0, 0, 0
		}
	}
	if i-start > shortDigits || data[i]|0x20 == 'e' {
		return 0, 0, 0
	}
	return digits, scale, i
}

func (r *Reader) scanNumber() number {
	data, start := r.data, r.pos
	i := start
	negative := data[i] == '-'
	if negative {
		i++
	}
	var digits int64
	first := i
	for ; i < len(data) && isDigit(data[i]); i++ {
		digits = digits*10 + int64(data[i]-'0')
	}
	count, scale := i-first, 0
	valid := count == 1 || count > 1 && data[first] != '0'
	if valid && i < len(data) && data[i] == '.' {
		for i++; i < len(data) && isDigit(data[i]); i++ {
			digits = digits*10 + int64(data[i]-'0')
			scale++
		}
		valid = scale > 0
	}
	short := count+scale <= shortDigits
	if valid && i < len(data) && data[i]|0x20 == 'e' {
		if i++; i < len(data) && (data[i] == '+' || data[i] == '-') {
			i++
		}
		for valid, short = false, false; i < len(data) && isDigit(data[i]); i++ {
			valid = true
		}
	}
	if !valid {
		if i == len(data) {
			r.pos = i
		}
		r.unexpected("a number with no leading zero, and digits on both sides of a point")
		return number{text: "0", short: true}
	}
	r.pos = i
	if negative {
		// Minus zero has no integer, so it takes the long way.
		digits, short = -digits, short && digits != 0
	}
	return number{data[start:i], digits, scale, short}
}

func (n number) float(bits int) (float64, bool) {
	if n.short && bits == 64 {
		return float64(n.digits) / powersOfTen[n.scale], true
	}
	value, err := strconv.ParseFloat(n.text, bits)
	return value, err == nil
}
