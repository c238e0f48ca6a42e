package oracle

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"
)

// member is a property of an object, or an item of an array, as it was written.
type member struct{ key, value string }

// split returns what lies directly in a well-formed object or array.
func split(text string) (members []member) {
	d := json.NewDecoder(strings.NewReader(text))
	opener, _ := d.Token()
	for d.More() {
		var m member
		if opener == json.Delim('{') {
			key, _ := d.Token()
			m.key = key.(string)
		}
		var value json.RawMessage
		must(d.Decode(&value))
		m.value = string(value)
		members = append(members, m)
	}
	return members
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// marshal is json.Marshal with no HTML escaping.
func marshal(v any) (string, error) {
	var out strings.Builder
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(false)
	err := e.Encode(v)
	return strings.TrimSuffix(out.String(), "\n"), err
}

func quote(s string) string {
	text, _ := marshal(s)
	return text
}

func unquote(text string) (s string) {
	must(json.Unmarshal([]byte(text), &s))
	return s
}

// escapes matches each escape in turn, and captures a surrogate that has no partner.
var escapes = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.`)

// textException returns the exception that well-formed JSON falls under whatever its type, or "".
func textException(text string) exception {
	if !utf8.ValidString(text) {
		return invalidUTF8
	}
	for _, match := range escapes.FindAllStringSubmatch(text, -1) {
		if match[1] != "" {
			return halfSurrogate
		}
	}
	return structureException(text, 1)
}

func structureException(text string, depth int) exception {
	const maxDepth = 128
	if text[0] != '{' && text[0] != '[' {
		return ""
	}
	if depth > maxDepth {
		return tooDeep
	}
	seen := map[string]bool{}
	for _, m := range split(text) {
		if seen[m.key] && text[0] == '{' {
			return repeatedKey
		}
		seen[m.key] = true
		if e := structureException(m.value, depth+1); e != "" {
			return e
		}
	}
	return ""
}
