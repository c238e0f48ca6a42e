package sample

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
)

const (
	longText      = 1000    // stands in for a maxLength that the schema lacks
	mostLength    = 1 << 16 // a maxLength is reached if it is no more than this
	mostMinLength = 1 << 20 // no string is made for a minLength past this
)

// formats has values of each format, the most ordinary first. A tool may well connect to
// what it is given, so hosts and addresses are those that are reserved for examples.
var formats = map[string][]string{
	"date-time": {"2026-01-31T09:30:00Z", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59.999999999Z", "2024-02-29T00:00:00-08:00"},
	"date":      {"2026-01-31", "0001-01-01", "9999-12-31", "2024-02-29"},
	"time":      {"09:30:00Z", "00:00:00Z", "23:59:59.999-08:00"},
	"duration":  {"PT1S", "P0D", "P1Y2M3DT4H5M6S", "P1W"},
	"email":     {"name@example.invalid", "a@b.test", "first.last+tag@mail.example.invalid"},
	"hostname":  {"www.example.invalid", "invalid", "a.test"},
	"ipv4":      {"192.0.2.1", "203.0.113.255"},
	"ipv6":      {"2001:db8::1", "2001:db8:ffff:ffff:ffff:ffff:ffff:ffff"},
	"uri":       {"https://example.invalid/a", "a:", "urn:example:a", "https://example.invalid", "https://user@example.invalid:8443/a%20b?c=d#e"},
	"uuid":      {"123e4567-e89b-12d3-a456-426614174000", "00000000-0000-0000-0000-000000000000", "FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF"},
}

var guesses = []string{
	"1", formats["uuid"][0], formats["ipv4"][0], "192.0.2.0/24", "192.0.2.1:9", formats["date-time"][0], formats["date"][0],
	"1s", formats["uri"][0], formats["email"][0], "1.0.0", "{}", "info", "en", "UTC",
}

var oddTexts = []string{"", " ", "é世😀", "a b\n\"c\"\\"}

// stringEdges proposes strings. Many are refused, and the caller drops those.
func (s *Schema) stringEdges(branch *value) []string {
	low, high := counts(branch, "Length")
	if low > mostMinLength {
		return nil
	}
	if high > mostLength {
		high = max(low, longText)
	}
	lengths, name := []int{min(max(low, 3), high), low, high}, branch.GetText("format")
	proposed := append([]string(nil), formats[name]...)
	switch source := branch.GetText("pattern"); {
	case source == wire.DurationPattern: // It allows more than a time.Duration can hold.
		proposed = append(proposed, "1s", "0s", "-1s", "1ns", "1h30m", "1.5s", "2562047h", fmt.Sprintf("%0*ds", max(1, low-1), 1))
	case source != "":
		tree := s.compile(source).tree
		if tree == nil {
			return nil // Only the schema's own examples are known to match.
		}
		if branch.Get("maxLength") == nil {
			lengths[2] = max(low, 8)
		}
		for _, n := range lengths {
			proposed = append(proposed, s.matching(branch, tree, n, nil)...)
		}
		for seed := range uint64(4) {
			proposed = append(proposed, s.matching(branch, tree, min(lengths[0]+int(seed), high), seeded(seed))...)
		}
	case formats[name] != nil:
		for i, n := range lengths[1:] {
			proposed = append(proposed, formatted(name, n, i+1)) // Two spellings of one time would be the same key in a map.
		}
	case branch.GetText("contentEncoding") == "base64":
		for _, n := range []int{lengths[0] + 3, low + 3, high} {
			proposed = append(proposed, strings.Repeat("YWJj", n/4))
		}
		proposed = append(proposed, "AA==")
	default:
		for _, n := range lengths {
			proposed = append(proposed, repeated("abc", n))
		}
		proposed = append(append(proposed, oddTexts...), repeated("世", low))
		if branch.Get("maxLength") != nil {
			proposed = append(proposed, repeated("世", high))
		}
	}
	return proposed
}

// repeated returns n characters.
func repeated(text string, n int) string {
	runes := []rune(text)
	return strings.Repeat(text, n/len(runes)) + string(runes[:n%len(runes)])
}

// formatted returns one of many values of a format, which is n characters long if the format allows that.
func formatted(name string, n, which int) string {
	padded := func(before, after string) string {
		before += fmt.Sprint(which)
		return before + strings.Repeat("a", max(0, n-len(before)-len(after))) + after
	}
	switch name {
	case "date-time":
		return formatted("date", n, which) + "T" + formatted("time", n-len("2026-01-31T"), which)
	case "date":
		return fmt.Sprintf("%04d-%02d-%02d", 1970+which%100, 1+which%12, 1+which%28)
	case "time":
		var fraction string
		if digits := min(n-len("09:30:00.Z"), 30); digits > 0 {
			fraction = "." + strings.Repeat("0", digits)
		}
		return fmt.Sprintf("%02d:%02d:%02d%sZ", which%24, which/24%60, which%60, fraction)
	case "duration":
		return fmt.Sprintf("P%0*dD", max(1, n-2), which)
	case "email":
		return padded("", "@a.test")
	case "hostname":
		return padded("", ".test")
	case "ipv4":
		return fmt.Sprint("192.0.2.", which%256)
	case "ipv6":
		return fmt.Sprintf("2001:db8::%x", which)
	case "uuid":
		return fmt.Sprintf("123e4567-e89b-12d3-a456-%012x", which)
	}
	return padded("https://a.test/", "")
}

func (s *Schema) randomString(branch *value, source *source) string {
	low, high := counts(branch, "Length")
	if low > mostMinLength {
		return ""
	}
	n := min(low+source.below(16), high)
	name := branch.GetText("format")
	switch expression := branch.GetText("pattern"); {
	case expression == wire.DurationPattern:
		return fmt.Sprint(source.below(1000), pick(source, []string{"ns", "ms", "s", "m", "h"}))
	case expression != "":
		if found := s.matching(branch, s.compile(expression).tree, n, source); found != nil {
			return found[0]
		}
		return ""
	case formats[name] != nil:
		return formatted(name, n, source.below(1<<16))
	}
	runes := make([]rune, n)
	for i := range runes {
		if source.isFuzzing() {
			runes[i] = rune(source.byte())
		} else {
			runes[i] = 'a' + rune(source.below(26))
		}
	}
	if branch.GetText("contentEncoding") == "base64" {
		return base64.StdEncoding.EncodeToString([]byte(string(runes)))
	}
	return string(runes)
}
