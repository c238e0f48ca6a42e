package jsontree

import "unicode/utf8"

// String returns compact JSON, with no HTML escaping.
func (v *Value) String() string { return string(v.Append(nil)) }

// Append adds what String returns to out.
func (v *Value) Append(out []byte) []byte {
	switch {
	case v == nil || v.Kind == Null:
		return append(out, "null"...)
	case v.Kind == String:
		return AppendString(out, v.Text)
	case v.Kind == Array:
		out = append(out, '[')
		for i, item := range v.Items {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.Append(out)
		}
		return append(out, ']')
	case v.Kind == Object:
		out = append(out, '{')
		for i, m := range v.Members {
			if i > 0 {
				out = append(out, ',')
			}
			out = m.Value.Append(append(AppendString(out, m.Key), ':'))
		}
		return append(out, '}')
	}
	return append(out, v.Text...)
}

// AppendString adds s to out as a JSON string, with the escapes that encoding/json uses.
func AppendString(out []byte, s string) []byte {
	out = append(out, '"')
	start := 0
	for i := 0; i < len(s); {
		escape, size := Escape(s[i:])
		if escape != "" {
			out = append(append(out, s[start:i]...), escape...)
			start = i + size
		}
		i += size
	}
	return append(append(out, s[start:]...), '"')
}

// shortEscapes has the ASCII characters that JSON escapes with one letter.
var shortEscapes = [utf8.RuneSelf]string{'"': `\"`, '\\': `\\`, '\b': `\b`, '\f': `\f`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

// Escape returns how the first character of s is written in a JSON string,
// or "" if it is written as it is, and how many bytes of s it takes.
func Escape(s string) (escape string, size int) {
	c, size := utf8.DecodeRuneInString(s)
	switch {
	case c < ' ' && shortEscapes[c] == "":
		const hex = "0123456789abcdef"
		return `\u00` + hex[c>>4:][:1] + hex[c&0xf:][:1], size
	case c < utf8.RuneSelf:
		return shortEscapes[c], size
	case c == '\u2028':
		return `\u2028`, size
	case c == '\u2029':
		return `\u2029`, size
	case c == utf8.RuneError && size == 1:
		return `\ufffd`, size
	}
	return "", size
}
