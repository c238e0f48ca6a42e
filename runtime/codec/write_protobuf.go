package codec

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// ZeroIfNil returns p, or a pointer to the zero value if it is nil.
func ZeroIfNil[T any](p *T) *T {
	if p == nil {
		return new(T)
	}
	return p
}

// ProtoEnum writes the name of an enum's value, or its number if it has none.
func (w *Writer) ProtoEnum(v int32, names map[int32]string) {
	if name, known := names[v]; known {
		w.String(name)
	} else {
		w.Int(int64(v))
	}
}

// ProtoFloat writes a float of 32 or 64 bits, and NaN and the infinities as strings.
func (w *Writer) ProtoFloat(v float64, bits int) {
	switch {
	case math.IsNaN(v):
		w.String("NaN")
	case math.IsInf(v, 1):
		w.String("Infinity")
	case math.IsInf(v, -1):
		w.String("-Infinity")
	case bits == 32:
		w.Float32(float32(v))
	default:
		w.Float64(v)
	}
}

// ProtoFloatIsSet reports whether protobuf takes a float for set, as it does minus zero.
func ProtoFloatIsSet[T ~float32 | ~float64](v T) bool { return v != 0 || math.Signbit(float64(v)) }

const nanosInSecond = 1_000_000_000

// ProtoTimestamp writes the fields of a Timestamp as an RFC 3339 date-time in UTC.
func (w *Writer) ProtoTimestamp(seconds int64, nanos int32) {
	if seconds < firstTimestamp || seconds > lastTimestamp || nanos < 0 || nanos >= nanosInSecond {
		w.fail("it holds a Timestamp that is out of range", nil)
	}
	w.String(time.Unix(seconds, 0).UTC().Format("2006-01-02T15:04:05") + fraction(nanos) + "Z")
}

// ProtoDuration writes the fields of a Duration as text such as "1.500s".
func (w *Writer) ProtoDuration(seconds int64, nanos int32) {
	sign := ""
	if seconds <= 0 && nanos <= 0 && (seconds != 0 || nanos != 0) {
		sign, seconds, nanos = "-", -seconds, -nanos
	}
	if seconds < 0 || seconds > longestDuration || nanos < 0 || nanos >= nanosInSecond {
		w.fail("it holds a Duration that is out of range", nil)
	}
	w.String(sign + strconv.FormatInt(seconds, 10) + fraction(nanos) + "s")
}

// fraction returns a point and 3, 6 or 9 digits, or nothing.
func fraction(nanos int32) string {
	digits := strconv.Itoa(nanosInSecond + int(nanos))[1:]
	for strings.HasSuffix(digits, "000") {
		digits = strings.TrimSuffix(digits, "000")
	}
	if digits == "" {
		return ""
	}
	return "." + digits
}

// ProtoFieldMask writes paths in camel case, joined by commas.
func (w *Writer) ProtoFieldMask(paths []string) {
	var out []byte
	for n, path := range paths {
		if n > 0 {
			out = append(out, ',')
		}
		start := len(out)
		for i := 0; i < len(path); i++ {
			if path[i] == '_' && i+1 < len(path) && 'a' <= path[i+1] && path[i+1] <= 'z' {
				i++
				out = append(out, path[i]-'a'+'A')
			} else {
				out = append(out, path[i])
			}
		}
		if !isFieldPath(path) || strings.Contains(string(out[start:]), "_") {
			w.fail("it holds a FieldMask with a path that has no form in camel case", nil)
		}
	}
	w.String(string(out))
}
