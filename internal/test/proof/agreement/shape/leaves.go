package shape

import (
	"fmt"
	"slices"
	"strings"
)

func (b *builder) leaf() *Type {
	if b.secrets && b.chance(35) {
		return anyString() // It can hold a canary.
	}
	// The first choices are those that encoding/json reads and writes in the same way.
	const plainChoices, allChoices = 16, 24
	n := b.IntN(allChoices)
	if b.plain {
		n = b.IntN(plainChoices)
	}
	switch n {
	case 0, 1, 2:
		return b.stringRules(anyString())
	case 3, 4, 5:
		return b.numberRules(b.anyInteger())
	case 6, 7:
		return b.numberRules(pick(b.Rand, float(Float, "float64"), float(Float, "float32"), float(Number, "json.Number")))
	case 8:
		return boolean()
	case 9:
		return b.stringEnum()
	case 10:
		return b.narrow(&Type{Kind: Bytes, Go: "[]byte", Schema: typed("string"), literal: true, editable: true,
			Good: quoteAll("", "AA==", "aGk=", "+/+/", "aGVsbG8gd29ybGQ="), Near: quoteAll("aGk", "-_-_", "aG\nk=", "aGl=", "!")})
	case 11:
		return b.narrow(dateTime())
	case 12:
		return b.narrow(pick(b.Rand, textTypes()...))
	case 13, 14:
		return b.dynamic()
	case 15:
		t := integer("fixture.Celsius", 16, true)
		t.literal, t.quotable = false, false
		return b.numberRules(t)
	case 16, 17:
		return b.namedInt()
	case 18:
		t := dates.fill(&Type{Kind: Date, Go: "time.Time", Schema: typed("string")})
		t.constrain("format", "date", "date")
		return t
	case 19:
		return b.narrow(&Type{Kind: Duration, Go: "time.Duration", editable: true,
			Schema: map[string]any{"type": []string{"string"}, "pattern": `^-?(\d+(\.\d+)?(ns|us|µs|ms|s|m|h))+$`},
			Good:   quoteAll("0s", "1m30s", "-1.5h", "250µs", "1ns", "2562047h47m16.854775807s"),
			Near:   append(quoteAll("0", "30", "1d", "+1s", ".5s", "1.s", "1μs", "2562048h", "1s1h", "0.1ns"), "30")})
	case 20:
		return b.narrow(uris.fill(&Type{Kind: URL, Go: "url.URL", Schema: map[string]any{"type": []string{"string"}, "format": "uri"}}))
	case 21:
		return pointerTo(&Type{Kind: BigInt, Go: "big.Int", Schema: typed("string"),
			Good: quoteAll("0", "-5", "123456789012345678901234567890"), Near: append(quoteAll("1.5", "", "0x10", "null"), "5")})
	}
	return b.codec()
}

func boolean() *Type {
	return &Type{Kind: Bool, Go: "bool", Schema: typed("boolean"), literal: true, quotable: true,
		Good: []string{"true", "false"}, Near: []string{"0", `"true"`, `"False"`}}
}

func dateTime() *Type {
	return dateTimes.fill(&Type{Kind: Time, Go: "time.Time", Schema: map[string]any{"type": []string{"string"}, "format": "date-time"}})
}

// textTypes returns types with UnmarshalText. The first three can be map keys.
func textTypes() []*Type {
	text := func(name string, good, near []string) *Type {
		return &Type{Kind: Text, Go: name, Schema: typed("string"), Good: good, Near: near, editable: true}
	}
	return []*Type{
		text("fixture.Pair", quoteAll(":", "a:b", "é:<\n>", "1:2:3"), quoteAll("", "ab")),
		text("fixture.Folded", quoteAll("a", "Bc", "", "É"), quoteAll("A", "bC")),
		text("netip.Addr", quoteAll("192.0.2.1", "::1", "2001:db8::1"), quoteAll("0::1", "", "host")),
		text("fixture.Length", quoteAll("", "four"), quoteAll("é")),
	}
}

// samples holds values of each JSON type.
var samples = map[string][]string{
	"string":  {`""`, `"text"`, `"7"`, `"<\u00e9>"`, `"[1]"`},
	"integer": {"0", "-3", "5.0", "1e2", "9007199254740992", "9007199254740993", "18446744073709551615", "-9223372036854775807"},
	"number":  {"1.5", "-0", "1e-7", "12"},
	"boolean": {"true", "false"},
	"array":   {"[]", `[1,"a",null]`, `[[],{"a":[9007199254740993]}]`},
	"object":  {"{}", `{"b":1,"a":{"c":null}}`, `{"":"","é":[0.1]}`},
	"null":    {"null"},
}

// oddities are values that stand in for one of any type.
var oddities = []string{
	"null", "null", "true", "0", "-1", "1.5", `""`, `"7"`, `"text"`, "[]", "[null]", "[1]", "{}", `{"a":1}`, `"{}"`, `"[]"`,
	"1e400", "18446744073709551616", "18446744073709551617", "-9223372036854775809", `{"a":1,"\u0061":2}`, `["\ud800"]`,
	strings.Repeat("[", 125) + strings.Repeat("]", 125), strings.Repeat("[", 127) + strings.Repeat("]", 127),
}

// dynamic returns a type that takes any JSON, or the JSON types that its directive lists.
func (b *builder) dynamic() *Type {
	t := pick(b.Rand, &Type{Kind: Any, Go: "any", literal: true}, &Type{Kind: JSON, Go: "json.RawMessage"}, &Type{Kind: JSON, Go: "fixture.Blob"})
	t.Schema = map[string]any{}
	names := []string{"string", "integer", "number", "boolean", "array", "object", "null"}
	for _, name := range names {
		t.Near = append(t.Near, samples[name]...)
	}
	t.Near = append(t.Near, oddities...)
	if b.chance(50) {
		b.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		names = names[:pick(b.Rand, 1, 1, 2, 3)]
		t.constrain("type", strings.Join(names, " "), names)
	}
	for _, name := range names {
		t.Good = append(t.Good, samples[name]...)
	}
	switch only := strings.Join(names, " "); {
	case t.Kind == JSON && only == "string":
		b.stringRules(t)
	case t.Kind == JSON && (only == "integer" || only == "number"):
		b.numberRules(t)
	}
	return t
}

func (b *builder) stringEnum() *Type {
	t := anyString()
	t.pending, t.quotable = []directive{{"enum", ""}}, false
	name := b.fresh("Colour")
	t = b.declareAs(t, name, "")
	values := []string{"red", "dark_blue", "off white", "grün", "7"}[:1+b.IntN(5)]
	for i, value := range append([]string{""}, values...) {
		fmt.Fprintf(b.source, "const %sN%d %[1]s = %[3]q\n", name, i, value)
	}
	t.Good, t.Near = quoteAll(values...), append(quoteAll("", "RED", "dark-blue", "blue"), "7")
	t.Schema["enum"] = rawAll(t.Good)
	return t
}

func (b *builder) namedInt() *Type {
	name := b.fresh("Level")
	guards, directives := b.guard(name, withMethods)
	b.declare(name, pick(b.Rand, "int", "uint8", "int16", "uint64"), append(directives, directive{"enum", ""}))
	t := &Type{Kind: NamedInt, Go: b.qualifier + name, Schema: typed("string"), Constants: map[string]int64{}, Guards: guards}
	names, value := []string{"low", "very_high", "top"}[:1+b.IntN(3)], b.Int64N(2)
	for i, wire := range names {
		fmt.Fprintf(b.source, "const %s%s %[1]s = %[3]d\n", name, []string{"Low", "VeryHigh", "Top"}[i], value)
		t.Constants[wire] = value
		value += 1 + b.Int64N(2)
	}
	t.Near = slices.Concat(quoteAll("LOW", "veryHigh", "1", ""), quoteAll(names...), []string{"0", "1"})
	if b.chance(20) {
		names = names[b.IntN(len(names)):]
		t.pending = []directive{{"enum", strings.Join(names, " ")}}
	}
	t.Good = quoteAll(names...)
	t.Schema["enum"] = rawAll(t.Good)
	return t
}
