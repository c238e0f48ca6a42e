package codec

import (
	"encoding"
	"encoding/base64"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/wire"
)

var (
	dateTimeRules = StringRules{Format: "date-time"}
	dateRules     = StringRules{Format: "date"}
	uriRules      = StringRules{Format: "uri"}
	durationRules = StringRules{Pattern: wire.DurationPattern}
)

// parsed reads a string that is never a bare number, and hands it to parse. The rules default to own.
func (r *Reader) parsed(rules, own *StringRules, what string, parse func(string) bool) {
	if rules == nil {
		rules = own
	}
	if r.peek() != '"' {
		r.mismatch(what)
		return
	}
	start, problems := r.pos, r.problems
	r.converted = true
	if text := r.String(rules); r.problems == problems && !r.broken && !parse(text) {
		r.expected(what, start)
	}
}

// Time reads an RFC 3339 date-time into *v.
func (r *Reader) Time(v *time.Time, rules *StringRules) {
	r.parsed(rules, &dateTimeRules, `a date-time with a zone offset and no leap second, such as "2026-01-31T09:30:00Z"`,
		func(text string) bool {
			var err error
			*v, err = time.Parse(time.RFC3339, strings.ToUpper(text))
			return err == nil
		})
}

// Date reads a date into *v, at midnight UTC.
func (r *Reader) Date(v *time.Time, rules *StringRules) {
	r.parsed(rules, &dateRules, `a date, such as "2026-01-31"`, func(text string) bool {
		var err error
		*v, err = time.Parse(time.DateOnly, text)
		return err == nil
	})
}

// Duration reads text such as "1m30s" into *v.
func (r *Reader) Duration(v *time.Duration, rules *StringRules) {
	r.parsed(rules, nil, `a duration with units from ns to h, such as "1m30s", of under 292 years`, func(text string) bool {
		var err error
		*v, err = time.ParseDuration(text)
		return err == nil && durationRules.admits(text)
	})
}

// URL reads a URI into *v. It is given url.Parse, since importing net/url would bring in reflect.
func URL[T any](r *Reader, v *T, rules *StringRules, parse func(string) (*T, error)) {
	r.parsed(rules, &uriRules, `an absolute URI, such as "https://example.com/a"`, func(text string) bool {
		u, err := parse(text)
		if err == nil {
			*v = *u
		}
		return err == nil
	})
}

// Bytes reads base64 into *v.
func Bytes[S ~[]E, E ~byte](r *Reader, v *S, rules *StringRules) {
	r.peek()
	start := r.pos
	r.parsed(rules, nil, "a string of padded base64", func(text string) bool {
		decoded, err := base64.StdEncoding.DecodeString(text)
		if err == nil && r.wantsCanonical() { // Line breaks and spare bits are not part of the value.
			r.respellString(start, base64.StdEncoding.EncodeToString(decoded), rules)
		}
		*v = recast[E](decoded)
		return err == nil
	})
}

// recast converts between slices of byte types, and copies only if the types differ.
func recast[To, From ~byte](from []From) []To {
	to, same := any(from).([]To)
	if !same {
		to = make([]To, len(from))
		for i, b := range from {
			to[i] = To(b)
		}
	}
	return to
}

// Quoted reads a value that is encoded inside a string: a field with the ",string" option, or an integer map key.
func (r *Reader) Quoted(rules *StringRules, read func()) {
	r.peek()
	start, problems := r.pos, r.problems
	text := r.String(rules)
	if r.problems > problems || r.broken {
		return
	}
	outside := r.checkpoint()
	r.exactly(func() { text = r.within(text, read) })
	if r.broken {
		r.rewind(outside)
		r.expected("a string that holds one JSON value", start)
	} else if r.wantsCanonical() && r.problems == problems {
		r.respellString(start, r.canonical(text), rules)
	}
}

// rejected notes that the user's own code refused the value just read.
func (r *Reader) rejected(start int, err error) {
	r.refuse(r.excerpt(start)+" is not valid", err)
}

// Text reads a string through v's UnmarshalText.
func (r *Reader) Text(v encoding.TextUnmarshaler, rules *StringRules) {
	r.peek()
	start, problems := r.pos, r.problems
	if text := r.String(rules); r.problems == problems && !r.broken {
		r.converted = true
		if err := r.unmarshalText(v, text, start); err != nil {
			r.rejected(start, err)
		}
	}
}

// unmarshalText returns the method's error. Text that the method must not be given is a problem of its own.
func (r *Reader) unmarshalText(v encoding.TextUnmarshaler, text string, start int) error {
	r.poll()
	parse := func(text string) error { return v.UnmarshalText([]byte(text)) }
	if isBig(v) && !r.admitsBig(v, text, start, parse) {
		return nil
	}
	return parse(text)
}

// JSON hands v's UnmarshalJSON the value that check has read and found valid.
func (r *Reader) JSON(v interface{ UnmarshalJSON([]byte) error }, check func()) {
	r.peek()
	start := r.pos
	value, valid := r.capture(forText, check)
	if !valid {
		return
	}
	r.converted = true
	if r.poll(); value[0] != '"' { // A string is counted already.
		r.spend(len(value))
	}
	if isBig(v) && !r.admitsBig(v, r.content(value), start, func(text string) error { return v.UnmarshalJSON([]byte(quote(text))) }) {
		return
	}
	err := v.UnmarshalJSON([]byte(value))
	if asText, ok := v.(encoding.TextUnmarshaler); ok && err != nil && value[0] == '"' {
		// A type with both methods is declared a string, yet its JSON may be something else, as with big.Int.
		if r.unmarshalText(asText, r.content(value), start) == nil {
			return
		}
	}
	if err != nil {
		r.rejected(start, err)
	}
}

// content returns what a JSON string holds, and any other value as it is.
func (r *Reader) content(value string) string {
	if value[0] == '"' {
		r.within(value, func() { value = r.text() })
	}
	return value
}

// Convert reads a W, and turns it into *v with the function that a codec directive names.
func Convert[T, W any](r *Reader, v *T, decode func(W) (T, error), read func(*W)) {
	r.peek()
	start, problems := r.pos, r.problems
	var carried W
	if read(&carried); r.problems > problems || r.broken {
		return
	}
	r.converted = true
	r.poll()
	var err error
	if *v, err = decode(carried); err != nil {
		r.rejected(start, err)
	}
}
