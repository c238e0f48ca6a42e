package codec

import (
	"encoding/base64"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/wire"
)

// Readers for the values that protojson has its own form for. Its other spellings of a value are repairs.

// The range of a google.protobuf.Timestamp and of a Duration, in seconds.
const (
	firstTimestamp  = -62135596800
	lastTimestamp   = 253402300799
	longestDuration = 315576000000
)

var protoDurationRules = StringRules{Pattern: wire.ProtoDurationPattern}

// ProtoEnum reads the name of an enum's value into *v. numbers is the map that protoc-gen-go declares for the enum.
func ProtoEnum[T ~int32](r *Reader, v *T, rules *StringRules, numbers map[string]int32) {
	*v = T(numbers[r.protoEnum(rules, numbers)])
}

func (r *Reader) protoEnum(rules *StringRules, numbers map[string]int32) string {
	if !r.options.Repair || !startsNumber(r.peek()) {
		return r.String(rules)
	}
	start := r.pos
	text := r.scanNumber().text
	for _, name := range rules.Enum {
		if text == strconv.Itoa(int(numbers[name])) {
			r.readAsString(start, name)
			return name
		}
	}
	r.expected(rules.describe(), start)
	return ""
}

// ProtoFloat is [Float], and also repairs the strings that stand for NaN and the infinities.
func ProtoFloat[T ~float32 | ~float64](r *Reader, v *T, rules *NumberRules) {
	if r.peek() == '"' && r.options.Repair && rules == nil {
		for text, value := range nonFinite {
			if strings.HasPrefix(r.data[r.pos:], text) {
				r.pos += len(text)
				r.repaired(func() string { return "read the string " + r.sent(text) + " as a number" })
				*v = T(value)
				return
			}
		}
	}
	Float(r, v, rules)
}

func nonFinite(yield func(string, float64) bool) {
	_ = yield(`"NaN"`, math.NaN()) && yield(`"Infinity"`, math.Inf(1)) && yield(`"-Infinity"`, math.Inf(-1))
}

// ProtoBytes is [Bytes], and also repairs base64 that is URL-safe or has no padding.
func ProtoBytes(r *Reader, v *[]byte, rules *StringRules) {
	if r.peek() == '"' && r.options.Repair {
		before := r.checkpoint()
		text, encoding := r.text(), base64.StdEncoding
		if strings.ContainsAny(text, "-_") {
			encoding = base64.URLEncoding
		}
		if len(text)%4 != 0 {
			encoding = encoding.WithPadding(base64.NoPadding)
		}
		if encoding != base64.StdEncoding {
			if decoded, err := encoding.DecodeString(text); err == nil {
				text = base64.StdEncoding.EncodeToString(decoded)
				r.readAsString(before.pos, text)
				r.within(quote(text), func() { Bytes(r, v, rules) })
				return
			}
		}
		r.rewind(before)
	}
	Bytes(r, v, rules)
}

// ProtoTimestamp reads an RFC 3339 date-time into the fields of a Timestamp.
func (r *Reader) ProtoTimestamp(seconds *int64, nanos *int32, rules *StringRules) {
	const what = `a date-time of the years 1 to 9999, with a zone offset and no leap second, such as "2026-01-31T09:30:00Z"`
	r.parsed(rules, &dateTimeRules, what, func(text string) bool {
		t, err := time.Parse(time.RFC3339, strings.ToUpper(text))
		*seconds, *nanos = t.Unix(), int32(t.Nanosecond())
		_, fraction, _ := strings.Cut(text, ".")
		return err == nil && *seconds >= firstTimestamp && *seconds <= lastTimestamp && strings.IndexAny(fraction, "Zz+-") <= 9
	})
}

// ProtoDuration reads text such as "1.5s" into the fields of a Duration.
func (r *Reader) ProtoDuration(seconds *int64, nanos *int32, rules *StringRules) {
	r.parsed(rules, nil, `a number of seconds followed by s, such as "90s" or "1.5s", of under 10,000 years`, func(text string) bool {
		whole, fraction, _ := strings.Cut(strings.TrimSuffix(text, "s"), ".")
		var err error
		if *seconds, err = strconv.ParseInt(whole, 10, 64); err != nil || !protoDurationRules.admits(text) {
			return false
		}
		n, _ := strconv.Atoi((fraction + "000000000")[:9])
		if *nanos = int32(n); text[0] == '-' {
			*nanos = -*nanos
		}
		return *seconds >= -longestDuration && *seconds <= longestDuration
	})
}

// ProtoFieldMask reads paths that are joined by commas. They may be in camel case, or as the .proto file has them.
func (r *Reader) ProtoFieldMask(paths *[]string, rules *StringRules) {
	r.parsed(rules, nil, `field names joined by commas, such as "title,author.name"`, func(text string) bool {
		if text = strings.TrimSpace(text); text == "" {
			return true
		}
		r.spend(headerBytes * (1 + strings.Count(text, ",")))
		for path := range strings.SplitSeq(snakeCase(text), ",") {
			if !isFieldPath(path) {
				return false
			}
			if r.broken {
				break
			}
			*paths = append(*paths, path)
		}
		return true
	})
}

func snakeCase(text string) string {
	out := make([]byte, 0, len(text))
	for i := range len(text) {
		if c := text[i]; 'A' <= c && c <= 'Z' {
			out = append(out, '_', c-'A'+'a')
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}

func isFieldPath(path string) bool {
	for name := range strings.SplitSeq(path, ".") {
		if name == "" || isDigit(name[0]) || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
			return false
		}
	}
	return true
}

// ProtoValue reads JSON of one of the types, and returns what newValue, which is structpb.NewValue, makes of it.
func ProtoValue[V any](r *Reader, types Types, newValue func(any) (*V, error)) *V {
	r.peek()
	start, problems := r.pos, r.problems
	var held any
	read := func() {
		r.onlyFloats = true
		held = r.Any(types)
		r.onlyFloats = false
	}
	if types&TypeString != 0 || !r.unquote(types, read) {
		read()
	}
	if r.problems > problems || r.broken {
		return nil
	}
	value, err := newValue(held)
	if err != nil {
		r.rejected(start, err)
	}
	return value
}

// protoNumber reads a number of a Value, which holds only a float64.
func (r *Reader) protoNumber() float64 {
	const valueBytes = 80 // the Value around it
	r.spend(valueBytes)
	start := r.pos
	value := r.float(64, nil)
	// An integer that would be rounded is most likely an ID.
	if text := r.data[start:r.pos]; !r.broken && math.Abs(value) >= 1<<53 && !strings.ContainsAny(text, ".eE") {
		exact, _ := decimal.Parse(text)
		if rounded, _ := decimal.Parse(floatText(value, 64)); rounded != exact && strconv.FormatFloat(value, 'f', 0, 64) != text {
			r.expected("a number that a float64 holds exactly; send a long ID as a string", start)
		}
	}
	return value
}

// checkExclusive refuses an object that has two properties of one oneof.
func (r *Reader) checkExclusive(properties []Property, states []presence) {
	for i := range properties {
		if states[i] != present || properties[i].Oneof == "" {
			continue
		}
		for j := range i {
			if states[j] == present && properties[j].Oneof == properties[i].Oneof {
				r.problem("expected only one of " + quoted(properties[j].Name) + " and " + quoted(properties[i].Name) + ", got both")
				break
			}
		}
	}
}
