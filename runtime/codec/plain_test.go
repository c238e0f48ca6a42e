package codec_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// The usual keys, strings and numbers have quick ways of their own. These tests lie on and around their edges.

// mixedText returns plain runs of every length, with some of the pieces between them.
func mixedText(random *rand.Rand, pieces ...string) string {
	var text strings.Builder
	for range random.IntN(12) {
		text.WriteString(strings.Repeat("a!#[]", 20)[:random.IntN(1+random.IntN(100))])
		for piece, n := pieces[random.IntN(len(pieces))], random.IntN(1+random.IntN(30)); n > 0; n-- {
			text.WriteString(piece)
		}
	}
	return text.String()
}

func TestStringsAreWrittenAsEncodingJSONWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	same := func(text string) { writesAsEncodingJSON(t, text, func(w *codec.Writer) { w.String(text) }) }
	for n := range 300 {
		same(strings.Repeat("a", n))
		same(strings.Repeat("a", n) + `"`)
		same("é" + strings.Repeat("a", n))
	}
	for range 2000 {
		same(mixedText(random, "", "\n", `"`, `\`, "\x01", "\x7f", "é", "\u0700", "語", "😀", "\u2028", "\xc3", "\xc1\x81", "\xdc", "\x80"))
	}
}

func TestStringsAreReadAsEncodingJSONWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 4000 {
		pieces := []string{"", `\n`, `\t`, `\"`, `\\`, `\/`, `\u00e9`, `\ud83d\ude00`, "é", "語", "😀", "\x7f"}
		if i%4 == 0 {
			pieces = append(pieces, `\x`, "\x01", "\xc3", "\xdc", "\x80")
		}
		input := `"` + mixedText(random, pieces...) + `"` + strings.Repeat(" ", random.IntN(60))
		var want, got string
		valid := json.Unmarshal([]byte(input), &want) == nil && utf8.ValidString(input)
		report := codec.Decode(input, wire.Options{}, func(r *codec.Reader) { got = r.String(nil) })
		require.Equal(t, valid, report == nil, "%q: %v", input, report)
		if valid {
			require.Equal(t, want, got)
		}
	}
}

func TestNumbersAreReadAsEncodingJSONWould(t *testing.T) {
	for _, whole := range []string{"-", "0", "00", "01", "7", "-7", "255", "256", "999999999999999", "9007199254740993"} {
		for _, rest := range []string{"", ".", ".0", ".5", ".1234567890123", ".12345678901234567", "e1", "E1", ".5e1", "e", "x"} {
			input := "[" + whole + rest + "]"
			var want, got []float64
			valid := json.Unmarshal([]byte(input), &want) == nil
			problems := problemsOf(input, func(r *codec.Reader) {
				codec.Slice(r, &got, codec.ArrayRules{}, func(i int) { codec.Float(r, &got[i], nil) })
			})
			if assert.Equal(t, valid, problems == "", "%s: %s", input, problems); !valid {
				continue
			}
			assert.Equal(t, want, got, input)

			var small uint8
			problems = problemsOf(input, eachItem(func(r *codec.Reader) { codec.Int(r, &small, nil) }))
			assert.Equal(t, float64(small) == want[0], problems == "", "%s: %s", input, problems)
		}
	}
}

func TestKeysThatShareTheirEndsAreToldApart(t *testing.T) {
	names := []string{"", "a", "ab", `a"b`, "abcde", "abcdef", "abcdefg", "abcdefgh_1", "abcdefgh_2", "abcdefgh_1_stuvwxyz", "abcdefgh_2_stuvwxyz"}
	var rules codec.ObjectRules
	for _, name := range names {
		rules.Properties = append(rules.Properties, codec.Property{Name: name})
	}
	read := func(input string) (values map[string]int, problems string) {
		values = map[string]int{}
		return values, problemsOf(input, func(r *codec.Reader) {
			r.Object(&rules, func(name string) {
				var n int
				codec.Int(r, &n, nil)
				values[name] = n
			})
		})
	}
	for _, space := range []string{"", " ", "\n  "} {
		want, members := map[string]int{}, []string{}
		for i, name := range names {
			want[name], members = i, append(members, strconv.Quote(name)+":"+space+strconv.Itoa(i))
			got, problems := read("{" + strings.Join(members, ","+space) + "}")
			assert.Empty(t, problems)
			assert.Equal(t, want, got)
		}
	}
	for _, key := range []string{`"abc"`, `"abcdefgh_3"`, `"abcdefgh_3_stuvwxyz"`, `"a"b"`} {
		got, problems := read(`{` + key + `: 1234567}`)
		assert.NotEmpty(t, problems, key)
		assert.Empty(t, got, key)
	}
}

func TestNoStringIsASliceOfBorrowedInput(t *testing.T) {
	const document = `{"key":["short","","é","a\nb",12,"%s"]}`
	var kept []any
	for n := range 300 {
		input := fmt.Appendf(nil, document, strings.Repeat("x", n))
		decoded(unsafe.String(&input[0], len(input)), wire.Options{Borrowed: true}, func(r *codec.Reader) {
			var values map[string][]string
			codec.Map(r, &values, codec.Range{}, func(key *string) { *key = r.String(nil) }, func(v *[]string) {
				codec.Slice(r, v, codec.ArrayRules{}, func(i int) { (*v)[i] = r.String(nil) })
			})
			kept = append(kept, values)
		})
		clear(input)
	}
	for n, values := range kept {
		require.Equal(t, map[string][]string{"key": {"short", "", "é", "a\nb", "12", strings.Repeat("x", n)}}, values)
	}
}

func TestShortResultsDoNotTouchEachOther(t *testing.T) {
	var results [][]byte
	for n := range 300 {
		var out wire.Output
		require.NoError(t, codec.Encode(&out, nil, func(w *codec.Writer) error { w.String(strings.Repeat("x", n)); return nil }))
		results = append(results, append(out.JSON, "!!"...), out.JSON)
	}
	for n := range 300 {
		want := strconv.Quote(strings.Repeat("x", n))
		require.Equal(t, []string{want + "!!", want}, []string{string(results[2*n]), string(results[2*n+1])})
	}
}

func TestAListedValueMustKeepTheOtherRules(t *testing.T) {
	rules := codec.StringRules{Enum: []string{"fits", "much too long", `a"b`}, Length: codec.AtMost(4)}
	for input, valid := range map[string]bool{`"fits"`: true, `"a\"b"`: true, `"much too long"`: false, `"fitsx"`: false, `"a"b"`: false} {
		problems := problemsOf("["+input+"        ]", eachItem(func(r *codec.Reader) { r.String(&rules) }))
		assert.Equal(t, valid, problems == "", "%s: %s", input, problems)
	}
}
