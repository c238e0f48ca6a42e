package codec_test

import (
	"math/big"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/codec"
)

// These tests cover what the generated tools in package tool's tests do not reach.

// The scanner takes eight bytes at a time, so each kind of byte must be tried at each place in a word.
func TestStringsAtEveryOffset(t *testing.T) {
	for came, want := range map[string]string{`\"`: `"`, `\\`: `\`, `\u00e9`: "é", "😀": "😀", "\n": "\n", "!#[]": "!#[]", "\xff": "", "\x1f": ""} {
		for _, lead := range []string{"", `\/`} {
			for before := range 18 {
				for after := range 10 {
					head, tail := strings.Repeat("a", before), strings.Repeat("b", after)
					var got string
					problems := problemsOf(`"`+lead+head+came+tail+`"`, func(r *codec.Reader) { got = r.String(nil) })
					if assert.Equal(t, want == "", problems != "", "%q", came) && want != "" {
						assert.Equal(t, strings.TrimPrefix(lead, `\`)+head+want+tail, got)
					}
				}
			}
		}
	}
}

func TestValuesEncodedAsStrings(t *testing.T) {
	var (
		when  time.Time
		wait  time.Duration
		link  url.URL
		bytes []byte
		whole big.Int
	)
	for _, c := range []struct {
		read    func(*codec.Reader)
		got     func() string
		valid   string
		invalid []string
	}{
		{func(r *codec.Reader) { r.Date(&when, nil) }, func() string { return when.Format(time.DateOnly) }, "2024-02-29", []string{`"2026-02-29"`, `20260131`}},
		{func(r *codec.Reader) { r.Time(&when, nil) }, func() string { return when.Format(time.RFC3339) }, "2026-01-31T09:30:00-05:00", []string{`"2016-12-31T23:59:60Z"`, `"2026-01-31T9:30:00Z"`}},
		{func(r *codec.Reader) { r.Duration(&wait, nil) }, func() string { return wait.String() }, "-1.5s", []string{`"0"`, `".5s"`, `"9999999h"`, `"1d"`}},
		{func(r *codec.Reader) { codec.URL(r, &link, nil, url.Parse) }, link.String, "https://example.com/a%20b", []string{`"/a"`, `"https://example.com/a b"`}},
		{func(r *codec.Reader) { codec.Bytes(r, &bytes, nil) }, func() string { return map[string]string{"hi": "aGk="}[string(bytes)] }, "aGk=", []string{`"aGk"`, `1234`}},
		{func(r *codec.Reader) { r.JSON(&whole, func() { r.String(nil) }) }, whole.String, "123456789012345678901", []string{`"x"`, `[1]`}},
	} {
		assert.Empty(t, problemsOf(strconv.Quote(c.valid), c.read))
		assert.Equal(t, c.valid, c.got())
		for _, input := range c.invalid {
			assert.Contains(t, problemsOf(input, c.read), input)
		}
	}
}

func TestCountedIgnoresAbsentProperties(t *testing.T) {
	read := func(r *codec.Reader) {
		r.Counted(codec.AtLeast(1), func() {
			r.Object(&codec.ObjectRules{Properties: []codec.Property{{Name: "a"}, {Name: "b", Default: "{}"}}}, func(string) { r.Object(nil, nil) })
		})
	}
	assert.Empty(t, problemsOf(`{"a":{}}`, read))
	assert.Equal(t, "expected an object of at least 1 property, got 0", problemsOf(`{"a":null}`, read))
	assert.Equal(t, "expected an object, got 1", problemsOf(`1`, read))
}

func TestObjectWithManyProperties(t *testing.T) {
	var properties []codec.Property
	for i := range 200 {
		properties = append(properties, codec.Property{Name: "p" + strconv.Itoa(i), Required: i == 199})
	}
	read := func(r *codec.Reader) {
		r.Object(&codec.ObjectRules{Properties: properties}, func(string) { r.Skip(codec.AnyType) })
	}
	assert.Empty(t, problemsOf(`{"p199":1,"p19":1,"p1":1}`, read))
	assert.Regexp(t, `^unknown property; the properties are p0, .{350,450} and \d+ more\nthis required property is missing$`, problemsOf(`{"other":1}`, read))
}

func TestARecursiveDefaultEnds(t *testing.T) {
	var read func(r *codec.Reader)
	read = func(r *codec.Reader) {
		r.Object(&codec.ObjectRules{Properties: []codec.Property{{Name: "next", Default: `{"next":null}`}}}, func(string) { read(r) })
	}
	assert.Contains(t, problemsOf(`{}`, read), "nests deeper")
}

func TestAUnionRepairsOnlyWhatHasOneReading(t *testing.T) {
	variants := []codec.Variant{{Name: "word", Types: codec.TypeString}, {Name: "flag", Types: codec.TypeBoolean}}
	for input, want := range map[string]any{`"true"`: "true", `true`: true, `"AUTO"`: "auto", `"False"`: false, `"TRUE"`: nil} {
		var got any
		problems := problemsOf(input, func(r *codec.Reader) {
			r.Union(variants, func(name string) {
				var flag bool
				if name == "word" {
					got = r.String(&codec.StringRules{Enum: []string{"true", "auto"}})
				} else {
					codec.Bool(r, &flag)
					got = flag
				}
			})
		})
		if assert.Equal(t, want == nil, problems != "", input) && want != nil {
			assert.Equal(t, want, got)
		}
	}
}

func TestAnyHoldsToItsTypes(t *testing.T) {
	read := func(r *codec.Reader) { r.Any(codec.TypeInteger | codec.TypeArray) }
	assert.Empty(t, problemsOf(`5.0`, read))
	for _, input := range []string{`5.5`, `"5"`, `"[]"`} {
		assert.Equal(t, "expected an integer or an array, got "+input, problemsOf(input, read))
	}
}

func TestRepeatedKeysThatParseToUnequalValues(t *testing.T) {
	const key, other = `"1999-12-31T23:59:59+05:30":1`, `"2000-12-31T23:59:59+05:30":1`
	for _, parse := range []func(*codec.Reader, *time.Time){
		func(r *codec.Reader, k *time.Time) { r.Time(k, nil) },
		func(r *codec.Reader, k *time.Time) { r.Text(k, nil) },
		func(r *codec.Reader, k *time.Time) { r.JSON(k, func() { r.String(nil) }) },
		func(r *codec.Reader, k *time.Time) {
			codec.Convert(r, k, func(s string) (time.Time, error) { return time.Parse(time.RFC3339, s) }, func(s *string) { *s = r.String(nil) })
		},
	} {
		read := func(r *codec.Reader) {
			var m map[time.Time]int
			codec.Map(r, &m, codec.Range{}, func(k *time.Time) { parse(r, k) }, func(v *int) { codec.Int(r, v, nil) })
		}
		assert.Empty(t, problemsOf("{"+key+","+other+"}", read))
		assert.Equal(t, "this key is repeated; send it once", problemsOf("{"+key+","+other+","+key+"}", read))
	}
}

func TestAFormatsExampleIsSetOffFromTheOtherRules(t *testing.T) {
	refusal := func(rules *codec.StringRules) string {
		return problemsOf(`"a"`, func(r *codec.Reader) { r.String(rules) })
	}
	assert.Contains(t, refusal(&codec.StringRules{Format: "email"}), `such as "name@example.com", got "a"`)
	assert.Contains(t, refusal(&codec.StringRules{Format: "email", Pattern: "org$"}), `such as "name@example.com", that matches org$, got "a"`)
}
