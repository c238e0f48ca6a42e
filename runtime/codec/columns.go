package codec

import (
	"strconv"
	"strings"
	"time"
)

// The values of PostgreSQL's columns, as package pgtype holds them.

var uuidRules = StringRules{Format: "uuid"}

// UUID reads a UUID into its bytes.
func (r *Reader) UUID(v *[16]byte, rules *StringRules) {
	r.parsed(rules, &uuidRules, `a UUID, such as "123e4567-e89b-12d3-a456-426614174000"`, func(text string) bool {
		digits := strings.ReplaceAll(text, "-", "")
		if len(digits) != 2*len(v) {
			return false
		}
		for i := range v {
			b, err := strconv.ParseUint(digits[2*i:2*i+2], 16, 8)
			if err != nil {
				return false
			}
			v[i] = byte(b)
		}
		return true
	})
}

// UUID writes a UUID in lower case.
func (w *Writer) UUID(v [16]byte) {
	const digits = "0123456789abcdef"
	w.buf = append(w.buf, '"')
	for i, b := range v {
		if i == 4 || i == 6 || i == 8 || i == 10 {
			w.buf = append(w.buf, '-')
		}
		w.buf = append(w.buf, digits[b>>4], digits[b&0xf])
	}
	w.buf = append(w.buf, '"', ',')
}

// TimeUTC is Time for a column without a zone, which would keep the time of day and drop the offset.
func (r *Reader) TimeUTC(v *time.Time, rules *StringRules) {
	r.Time(v, rules)
	*v = v.UTC()
}

// TimeOrInfinity writes v, unless the sign of infinity says that it is one of PostgreSQL's infinities.
func (w *Writer) TimeOrInfinity(v time.Time, infinity int) {
	if !w.infinity(infinity) {
		w.Time(v)
	}
}

// DateOrInfinity is TimeOrInfinity for a date.
func (w *Writer) DateOrInfinity(v time.Time, infinity int) {
	if !w.infinity(infinity) {
		w.Date(v)
	}
}

func (w *Writer) infinity(sign int) bool {
	switch {
	case sign > 0:
		w.String("infinity")
	case sign < 0:
		w.String("-infinity")
	}
	return sign != 0
}

// Decimal reads a number through v's UnmarshalJSON, within the limits of a big.Float.
func (r *Reader) Decimal(v interface{ UnmarshalJSON([]byte) error }, rules *NumberRules) {
	r.JSON(v, func() {
		start, problems := r.pos, r.problems
		if text := r.Number(TypeNumber, rules); r.problems == problems && !r.broken {
			r.admitsBig(nil, text, start, nil)
		}
	})
}
