package shape

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// family is a pattern or a format, with text that fits it and text that may not.
type family struct {
	keyword, value string
	good, near     []string
	editable       bool
}

var (
	dateTimes = family{"format", "date-time",
		[]string{"2026-01-31T09:30:00Z", "1999-12-31T23:59:59.123456789+05:30", "2024-02-29T00:00:00.5-08:00", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59+00:00"},
		[]string{"2026-01-31t09:30:00z", "2016-12-31T23:59:60Z", "2016-12-31T22:59:60Z", "2026-01-31 09:30:00Z", "2026-01-31T09:30:00", "2026-02-29T00:00:00Z",
			"2026-01-31T9:30:00Z", "2026-01-31T09:30:00,5Z", "2026-01-31T24:00:00Z", "2026-01-31T09:30:00+24:00", "2026-01-31T09:30:00-23:59",
			"2026-01-31T09:30:00.1234567891234Z", "0000-01-01T00:00:00-00:00", "2026-01-31"}, true}
	dates = family{"format", "date", []string{"2026-01-31", "2000-02-29", "0001-01-01"},
		[]string{"1900-02-29", "2026-04-31", "2026-1-31", "0000-01-01", "2026-01-31T00:00:00Z", "20260131"}, true}
	uris = family{"format", "uri", []string{"https://example.com/a%20b?q=1&r", "mailto:a@example.com", "urn:x:1", "http://u:p@[::1]:80/", "HTTP://Example.com#f"},
		[]string{"/relative", "//example.com", "example.com", "http://example.com/%zz", "1a://b", "http://[::1", "http://a:b/", "a:"}, false}

	// The validator is laxer than the RFCs on URIs, host names, email addresses and durations,
	// so those are not edited at random. Package format has its own tests for that ground.
	families = []family{
		dateTimes, dates, uris,
		{"format", "time", []string{"09:30:00Z", "23:59:60Z", "00:00:00.25+01:00"}, []string{"09:30:00", "09:30Z", "12:00:60Z", "15:59:60-08:00"}, true},
		{"format", "duration", []string{"P1D", "PT1H30M", "P2W", "P1Y2M3DT4H5M6S"}, []string{"P", "PT", "1D", "P1H", "P1W1D", "PT1.5S", "P1D2M"}, false},
		{"format", "email", []string{"a@example.com", "a.b+c@d.example", `"a b"@example.com`, "a@[192.0.2.1]"}, []string{"a", "a@", "a..b@c.d", "a b@c.d", "a@-b.c"}, false},
		{"format", "hostname", []string{"example.com", "a", "a-1.b2"}, []string{"-a", "a..b", "a_b", strings.Repeat("a", 63), strings.Repeat("a", 64)}, false},
		{"format", "ipv4", []string{"192.0.2.1", "0.0.0.0", "255.255.255.255"}, []string{"256.0.0.1", "1.2.3", "01.2.3.4", "1.2.3.4.5"}, true},
		{"format", "ipv6", []string{"::", "2001:db8::1", "1:2:3:4:5:6:7:8", "::ffff:192.0.2.1"}, []string{":::", "1::2::3", "fe80::1%eth0", "1:2:3:4:5:6:7::", "12345::"}, true},
		{"format", "uuid", []string{"123e4567-e89b-12d3-a456-426614174000", "FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF"}, []string{"123e4567e89b12d3a456426614174000"}, true},
		{"pattern", `^\d{4}$`, []string{"0000", "1234"}, []string{"123", "12345", "1234\n", "١٢٣٤"}, true},
		{"pattern", `^[a-z][a-z0-9_-]*$`, []string{"a", "snake_case-1"}, []string{"1a", "aB", "é"}, true},
		{"pattern", `b+c`, []string{"bc", "abbcd", "é\nbc"}, []string{"b", "cb"}, true},
		{"pattern", `^(cat|dog)s?$`, []string{"cat", "dogs"}, []string{"cats ", "catdog"}, true},
		{"pattern", `^[^"\\]{1,3}$`, []string{"a", "日本語", "😀😀"}, []string{`"`, `a\`, "😀😀😀😀"}, true},
		{"pattern", `^\w+\s\w+$`, []string{"a b", "a\u00a0b", "one\vtwo"}, []string{"a\u0085b", "a\u200bb", "a\u3000b", "é b"}, true},
		{"pattern", `^a.c$`, []string{"abc", "a😀c"}, []string{"a\nc", "a\rc", "a\u2028c", "ac"}, true},
	}

	// inGo spells, for Go's regexp, the patterns that mean something else in ECMA-262.
	inGo = map[string]string{
		`^\w+\s\w+$`: `^\w+[\t-\r\p{Zs}\x{2028}\x{2029}\x{feff}]\w+$`,
		`^a.c$`:      `^a[^\n\r\x{2028}\x{2029}]c$`,
	}
)

func anyString() *Type {
	return &Type{
		Kind: String, Go: "string", Schema: typed("string"), literal: true, quotable: true, editable: true,
		Good: append(quoteAll("", "a", "two words", "7", "true", "null", "é", "日本語", "😀", "<a&b>", "q\"\\/\n\t\x00\x7f", "\u2028", `{"a":1}`, "a/b~c"),
			`"\u0061\/"`, `"\ud83d\ude00x"`, `"<&>"`),
		Near: []string{`"\ud83d"`, `"\ude00\ud83d"`, "\"\xff\"", "\"\xed\xa0\x80\"", `"\ufffd"`, quote(strings.Repeat("long é ", 12))},
	}
}

func (f family) fill(t *Type) *Type {
	t.Good, t.Near, t.editable = quoteAll(f.good...), quoteAll(f.near...), f.editable
	return t
}

// stringRules may give t a pattern or a format, lengths, or an enum.
func (b *builder) stringRules(t *Type) *Type {
	if b.chance(40) {
		f := pick(b.Rand, families...)
		f.fill(t).constrain(f.keyword, f.value, f.value)
	}
	return b.narrow(t)
}

// narrow may admit only some of t's good values, by their lengths or by an enum.
func (b *builder) narrow(t *Type) *Type {
	text := func(value string) (s string) {
		_ = json.Unmarshal([]byte(value), &s)
		return s
	}
	b.sized(t, "Length", utf8.RuneCountInString(text(pick(b.Rand, t.Good...))))
	least, most := t.countRange("Length", 1<<30)
	t.Near = slices.Concat(t.Near, t.Good)
	t.Good = slices.DeleteFunc(slices.Clone(t.Good), func(value string) bool {
		n := utf8.RuneCountInString(text(value))
		return n < least || n > most
	})
	if b.chance(15) {
		var words []string
		start := b.IntN(len(t.Good))
		t.Good = t.Good[start:min(start+3, len(t.Good))]
		for _, value := range t.Good {
			words = append(words, strconv.Quote(text(value)))
		}
		t.constrain("enum", strings.Join(words, " "), rawAll(t.Good))
	}
	t.quotable = t.quotable && len(t.pending) == 0
	return t
}

// countRange returns the bounds on t's Length, Items or Properties. With no upper one, it is spare above the lower.
func (t *Type) countRange(unit string, spare int) (least, most int) {
	least, _ = t.Schema["min"+unit].(int)
	most, bounded := t.Schema["max"+unit].(int)
	if !bounded {
		most = least + spare
	}
	return least, most
}
