// Package naming turns Go names into JSON names and back.
package naming

import (
	"strings"
	"unicode"
)

// Words splits a name at separators and changes of case: "userIDsByURL" is user, IDs, By, URL.
func Words(name string) []string {
	var words []string
	for part := range strings.FieldsFuncSeq(name, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !unicode.IsMark(c) }) {
		runes, start := []rune(part), 0
		for i := 1; i < len(runes); i++ {
			if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || endsInitialism(runes[i+1:])) {
				words = append(words, string(runes[start:i]))
				start = i
			}
		}
		words = append(words, string(runes[start:]))
	}
	return words
}

// endsInitialism reports whether the capital before rest starts a new word, as the S of HTTPServer does.
func endsInitialism(rest []rune) bool {
	if len(rest) == 0 || !unicode.IsLower(rest[0]) {
		return false
	}
	plural := rest[0] == 's' && (len(rest) == 1 || !unicode.IsLower(rest[1]))
	version := rest[0] == 'v' && len(rest) > 1 && unicode.IsDigit(rest[1])
	return !plural && !version
}

// Snake returns a name in snake case.
func Snake(name string) string { return strings.ToLower(strings.Join(Words(name), "_")) }

// The names of generated constants rest on this list, so it can never change.
var initialisms = map[string]bool{
	"api": true, "cpu": true, "css": true, "csv": true, "dns": true, "html": true, "http": true, "https": true,
	"id": true, "ip": true, "json": true, "sql": true, "ssh": true, "tcp": true, "tls": true, "ttl": true,
	"udp": true, "ui": true, "uid": true, "uri": true, "url": true, "uuid": true, "xml": true,
}

// Pascal joins a name's words, each with a capital: "order_id" is OrderID.
func Pascal(name string) string {
	var b strings.Builder
	for _, word := range Words(name) {
		if initialisms[word] {
			word = strings.ToUpper(word)
		}
		runes := []rune(word)
		runes[0] = unicode.ToUpper(runes[0])
		b.WriteString(string(runes))
	}
	return b.String()
}

// Camel is Pascal with the first word in lower case.
func Camel(name string) string {
	words := Words(name)
	if len(words) == 0 {
		return ""
	}
	return strings.ToLower(words[0]) + Pascal(strings.Join(words[1:], "_"))
}
