package validator_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"
)

var (
	short = []string{"", "a", "b", "ab", "aba", "abba", "a.b", "a b", "a,b", "a1", "1", "12", "A", "AB", "é", "éé", "É", "Ⅳ", "ⅳ", "ǅ", "-", "]", "|", "\n", "true", "T"}
	// shaped has values that each rule takes, and values that only the nearest JSON Schema format does.
	shaped = append(strings.Fields(`
		-1.5 0xFF #abc #a1b2c3 +14155550123 YQ== YWI= YW-_ a.b.c 01ARZ3NDEKTSV4RRFFQ69G5FAV 1.2.3 1.0.0-rc.1+b5 1.0.0-01
		a@example.com "a\ b"@example.com "a@b"@example.com a@example a@example.c0 a@1.2 a@[192.0.2.1] a.b+c@a-b.example ""@example.com
		192.0.2.1 192.0.2.01 2001:db8::1 :: ::1 ::ffff:192.0.2.1 0:0:0:0:0:FFFF:c000:201 fe80::1 ffff::
		example.com example.com. 1a.example a.1 https://example.com https://example.com/a?b#c http://u:p@example.com:80/ HTTP://example.com
		https://[2001:db8::1]/ https://[v1.a]/ https://[192.0.2.1]/ https:// https://u@ https://:80 https://%41 https:///a https:/a https://a:b https://a#%41
		mailto:a@example.com a: a:? a:#b a:/ file:///etc file:/// file://host file:a FILE:a /path urn:a:b
		2026-01-31 2026-02-30 0000-01-01 2026-01 09:30 24:00 09:30:00 2026-01-31T09:30:00Z 2026-01-31t09:30:00Z 2026-01-31T09:30:00z
		2026-01-31T09:30:00.5+01:00 2016-12-31T23:59:60Z
		123e4567-e89b-32d3-a456-426614174000 123e4567-e89b-42d3-a456-426614174000 123E4567-E89B-42D3-A456-426614174000
		123e4567-e89b-52d3-9456-426614174000 123e4567-e89b-72d3-b456-426614174000 123e4567-e89b-42d3-c456-426614174000`),
		strings.Repeat("a1", 12), strings.Repeat("a1", 16), strings.Repeat("a1", 32), strings.Repeat("a1", 48), strings.Repeat("a1", 64))

	integers = strings.Fields("0 0 1 2 3 5 -1 -2 15 16 17 18 19 90 91 -90 -91 100 101 180 181 -181 255 65535 65536")
	floats   = strings.Fields("0 -0.0 0.1 0.10000001 0.5 1 2 2.5 3 -1 10 9.99 90 90.5")
	times    = []string{`"2026-01-31T09:30:00Z"`, `"0001-01-01T00:00:00Z"`, `"0001-01-01T01:00:00+01:00"`}
)

// mutated inserts, replaces or removes one character.
func mutated(random *rand.Rand, text string) string {
	alphabet, runes := []rune(`ab1 0fFGzZ.-_:/@#?%+=[]"\é`), []rune(text)
	at := random.IntN(len(runes) + 1)
	return string(slices.Replace(runes, at, min(len(runes), at+random.IntN(2)), alphabet[random.IntN(len(alphabet)):][:min(1, random.IntN(4))]...))
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

// valueOf returns JSON that a t can hold.
func valueOf(random *rand.Rand, t reflect.Type) string {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	var items []string
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[time.Time]():
		return pick(times)
	case t == reflect.TypeFor[time.Duration]():
		return pick([]string{`"0s"`, `"2s"`})
	case t == reflect.TypeFor[[]byte]():
		return pick([]string{`""`, `"YWJj"`})
	case kind == reflect.Pointer:
		return valueOf(random, t.Elem())
	case kind == reflect.String:
		return quoted(pick(short[:1+random.IntN(len(short))]))
	case kind == reflect.Bool:
		return pick([]string{"true", "false"})
	case kind == reflect.Float32 || kind == reflect.Float64:
		return pick(floats)
	case kind == reflect.Slice || kind == reflect.Array:
		n := random.IntN(5)
		if kind == reflect.Array {
			n = t.Len()
		}
		for range n {
			items = append(items, valueOf(random, t.Elem()))
		}
		return "[" + strings.Join(items, ",") + "]"
	case kind == reflect.Map:
		entries := map[string]json.RawMessage{}
		for range random.IntN(5) {
			var key string
			if text := valueOf(random, t.Key()); json.Unmarshal([]byte(text), &key) != nil {
				key = text
			}
			entries[key] = json.RawMessage(valueOf(random, t.Elem()))
		}
		encoded, _ := json.Marshal(entries)
		return string(encoded)
	case kind == reflect.Struct:
		for f := range t.Fields() {
			if random.IntN(5) > 0 {
				items = append(items, quoted(f.Name)+":"+valueOf(random, f.Type))
			}
		}
		return "{" + strings.Join(items, ",") + "}"
	}
	return pick(integers)
}

// samples returns arguments for a field. Its strings crowd round those that the validator takes.
func samples(random *rand.Rand, f field, isValid func(arguments string) bool) []string {
	wrap := func(value string) string { return `{"V":` + value + `}` }
	all := []string{`{}`, wrap("null")}
	if f.goType != reflect.TypeFor[string]() && f.goType != reflect.TypeFor[*string]() {
		for range 150 {
			all = append(all, wrap(valueOf(random, f.goType)))
		}
	} else {
		valid := []string{"a"}
		for _, text := range slices.Concat(short, shaped) {
			if all = append(all, wrap(quoted(text))); isValid(wrap(quoted(text))) {
				valid = append(valid, text)
			}
		}
		for range *mutations {
			text := mutated(random, valid[random.IntN(len(valid))])
			if all = append(all, wrap(quoted(text))); isValid(wrap(quoted(text))) {
				valid = append(valid, text)
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
